"""The standard errors, likelihood-ratio tests and cross-validated AUC of a fitted equation."""

import math
from collections.abc import Sequence
from itertools import repeat
from operator import mul, sub
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Series, Sum, Symbol
from metrics_core.inference import linearisation
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.significance import chi_square_p
from metrics_core.inference.stratified_folds import stratified_folds
from metrics_core.metrics.binary.areas import AUC
from metrics_core.metrics.binary.resampling import area_inputs
from metrics_core.metrics.resampling import Influence
from metrics_core.numerics.multiple_logistic import Batch, fit
from metrics_core.numerics.steps import Steps, packed, slices, spanning
from metrics_core.numerics.sums import weighted_sum
from metrics_core.problems import Rule
from metrics_core.tasks.binary.combination.equation import Equation, rounded

# A fold's fit only has to rank its rows. The step that meets this is itself some 50 times closer.
_FOLD_TOLERANCE = 1e-7
MEAN_AUC = Metric(
    "cross_validated_auc", Sum("folds", Symbol("AUC_k")) / Symbol("K"), rule=Rule.COMBINATION
)


class LikelihoodRatioTest(NamedTuple):
    """The combination against the regression on one marker alone."""

    chi2: float
    df: int
    p: float


class CrossValidation(NamedTuple):
    """Each fold's AUC under the fit to the others. `separated` counts the fits with no maximum."""

    aucs: Sequence[float]
    seed: int
    separated: int

    @property
    def result(self) -> Result:
        size, terms = len(self.aucs), ({"AUC_k": auc} for auc in self.aucs)
        return MEAN_AUC.of({"folds": Series.of(math.fsum(self.aucs), size, terms), "K": size})

    @property
    def mean(self) -> float:
        return self.result.number or 0.0


def standard_errors(equation: Equation, plan: Plan) -> Steps[list[float]]:
    """Those of the intercept and the coefficients, from the information if rows are plain.

    With weights, units or blocks they are linearised, which is the sandwich estimate.
    """
    errors, conversions = [], equation.conversions()
    for done, conversion in enumerate(conversions, 1):
        # A spread near the limits of doubles would not survive being squared.
        largest = max(map(abs, conversion))
        direction = [factor / largest for factor in conversion]
        covariances = equation.fit.information.solve(direction)
        if plan.is_plain:
            error = math.sqrt(weighted_sum(covariances, direction))
        else:
            linear = yield from linearisation.of_influence(plan, _influence(equation, covariances))
            error = yield from linearisation.standard_error(plan, linear)
        errors.append(error * largest)
        yield done / len(conversions)
    return errors


def likelihood_ratio_tests(equation: Equation) -> Steps[dict[str, LikelihoodRatioTest]]:
    tests, markers = {}, len(equation.names)
    for own, name in enumerate(equation.names, 1):
        batches = [Batch([b.columns[0], b.columns[own]], b.weights) for b in equation.batches]
        alone = yield from spanning(fit(batches), own - 1, markers)
        chi2 = max(2 * (equation.fit.log_likelihood - alone.log_likelihood), 0.0)
        tests[name] = LikelihoodRatioTest(chi2, markers - 1, chi_square_p(chi2, markers - 1))
    return tests


def cross_validation(
    equation: Equation, truth: bytes, plan: Plan, seed: int
) -> Steps[CrossValidation]:
    """The folds' AUCs. There are none if a class lies in a single row, unit or block."""
    folds, aucs, separated = (yield from stratified_folds(plan, truth, seed)), [], 0
    for done, rows in enumerate(folds if folds[1:] else ()):
        # A unit's lines have no counts in the plan, only weights that include them.
        held = yield from packed(plan.weighted(rows))
        left = yield from packed(plan.weighted(map(sub, plan.counts or repeat(1), rows)))
        training = yield from _reweighted(equation.batches, left)
        steps = fit(training, equation.fit.coefficients, _FOLD_TOLERANCE)
        own = yield from spanning(steps, done, len(folds))
        if own.separated or own.dependent:
            # Such a fit depends on its starting point, which was fitted to the held-out rows too.
            own = yield from spanning(fit(training, None, _FOLD_TOLERANCE), done, len(folds))
        separated += own.separated
        testing = yield from _reweighted(equation.batches, held)
        aucs.append((yield from _auc(testing, own.coefficients)))
    return CrossValidation(aucs, seed, separated)


def _influence(equation: Equation, covariances: Sequence[float]) -> Steps[Influence]:
    yield None
    return Influence(equation.fit.influence(equation.batches, covariances))


def _reweighted(batches: Sequence[Batch], weights: Sequence[float]) -> Steps[list[Batch]]:
    kept = []
    for batch, part in zip(batches, slices(len(weights)), strict=True):
        kept += [batch.reweighted(weights[part])] if any(weights[part]) else []
        yield None
    return kept


def _auc(batches: Sequence[Batch], coefficients: Sequence[float]) -> Steps[float]:
    truth, logits, weights = list[bool](), list[float](), list[float]()
    for batch in batches:
        signs = batch.columns[0]
        truth += [sign > 0 for sign in signs]
        logits += rounded(list(map(mul, batch.margins(coefficients), signs)))
        weights += batch.weights or [1] * len(signs)
        yield None
    resampler = yield from area_inputs(truth, logits)
    auc = AUC.of((yield from resampler(weights))).number
    assert auc is not None
    return auc
