"""The combined model and the interval of a chosen threshold, as Python results."""

from collections.abc import Mapping
from typing import NamedTuple

from metrics_core.formula import Undefined
from metrics_core.tasks.binary.combination.findings import Combination, NoFit
from metrics_core.tasks.binary.combination.tables import equation_line
from metrics_core.tasks.binary.combination.validation import LikelihoodRatioTest
from metrics_core.tasks.binary.decisions.stability import Stability
from metrics_core.tasks.binary.text import combination_text
from metrics_core.views.translator import Translator


class Estimate(NamedTuple):
    value: float | Undefined | None
    interval: tuple[float, float] | None


class ThresholdInterval(NamedTuple):
    """How far a chosen threshold moves between resamples. An open end is infinite.

    `recall` and `specificity` are means and percentiles on the rows that each resample left out.
    """

    interval: tuple[float, float] | None
    recall: Estimate
    specificity: Estimate
    dropped: int
    notes: list[str]


class CombinationResult:
    """The logistic regression behind the model "combined". `print` it to see its tables.

    Without a fit it has a `reason`, and its other attributes are None or empty.
    """

    def __init__(self, findings: Combination | NoFit, t: Translator) -> None:
        fit = findings if isinstance(findings, Combination) else None
        terms = fit.terms if fit else {}
        self._findings, self._t = findings, t
        self.reason = t.say(findings.reason) if isinstance(findings, NoFit) else None
        self.equation = equation_line(fit) if fit else None
        self.intercept = fit.intercept.coefficient if fit else None
        self.coefficients = {name: term.coefficient for name, term in terms.items()}
        self.odds_ratios = {
            name: Estimate(term.odds_ratio.value, term.interval.bounds)
            for name, term in terms.items()
        }
        self.optimistic = fit.optimistic if fit else None
        self.cross_validated_auc = fit.cross_validated_auc if fit else None
        self.tests: Mapping[str, LikelihoodRatioTest] = fit.tests if fit else {}

    def __repr__(self) -> str:
        if isinstance(self._findings, NoFit):
            return self._t.say(self._findings.reason)
        return combination_text(self._findings, self._t)


def threshold_interval_of(own: Stability, t: Translator) -> ThresholdInterval:
    recall, specificity = (Estimate(one.mean, one.spread.bounds) for one in own.left_out.values())
    notes = list(map(t.say, own.remarks))
    return ThresholdInterval(own.interval.bounds, recall, specificity, own.interval.dropped, notes)
