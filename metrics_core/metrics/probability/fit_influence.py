"""Each line's influence on the calibration intercept and slope.

For a maximum of the likelihood it is the line's score over the information. Its sum of squares is
the sandwich variance (White 1982, Econometrica 50), which holds even where the line fits badly.
"""

import math
from collections.abc import Sequence

from metrics_core.metrics.probability.calibration_fit import Fit
from metrics_core.metrics.resampling import Influence
from metrics_core.numerics.logistic import Line
from metrics_core.numerics.steps import Steps


def fit_influence(
    fit: Fit, of_slope: bool, truth: bytes, scores: Sequence[float], lower: bool
) -> Steps[Influence]:
    """The influence on the slope or on the intercept. A line with p = 0 or 1 has none."""
    line, curvature = Line(0.0, fit.intercept.number or 0.0, 1.0), fit.curvatures[of_slope]
    # The score is the residual y − P, and for the slope that times x − centre.
    constant, factor, information = 1.0, 0.0, curvature.of_height
    if fit.fitted and of_slope:
        line, constant, factor = fit.fitted.line, -curvature.centre, 1.0
        information = curvature.of_slope
    # With lower scores for positives, a score's logit is the opposite of x.
    sign, scale = -1 if lower else 1, 1 / information if information else math.nan
    constant, factor = constant * scale, factor * scale * sign
    height, slope, log, tanh = line.at(0) / 2, sign * line.slope / 2, math.log, math.tanh
    yield None
    return Influence(
        (y - 0.5 - 0.5 * tanh(height + slope * (x := log(p / (1 - p))))) * (constant + factor * x)
        if 0 < p < 1
        else 0.0
        for y, p in zip(truth, scores, strict=True)
    )
