"""What is reported of the combined model: its equation, odds ratios, tests and validation."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Symbol, Undefined
from metrics_core.formula.expression import exp
from metrics_core.formula.metric import FROM_ZERO
from metrics_core.formula.numbers import result_text
from metrics_core.inference.closed_forms import around
from metrics_core.inference.findings import Interval
from metrics_core.inference.options import LEVEL, SEED
from metrics_core.inference.significance import two_sided_p
from metrics_core.inference.summary import Summary
from metrics_core.numerics.sums import weighted_sum
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.facets import of_model
from metrics_core.study.jobs import Job
from metrics_core.study.rows import RowCount
from metrics_core.study.split import part_name, split_column
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.combination import validation
from metrics_core.tasks.binary.combination.equation import Equation
from metrics_core.tasks.binary.combination.fitting import fit_job, rows_fitted_on, work_of
from metrics_core.tasks.binary.combination.model import equation
from metrics_core.tasks.binary.combination.validation import CrossValidation, LikelihoodRatioTest
from metrics_core.tasks.binary.options import AGGREGATE
from metrics_core.tasks.binary.plan import plan
from metrics_core.tasks.binary.sample import all_roles, labels, lower_is_positive, markers, sample
from metrics_core.tasks.binary.scores import detection_limits, score_formula

ROWS_PER_MARKER = 10
# With fewer independent draws, the sandwich estimate is known to be too small.
_FEW_DRAWS = 30

_B, _MARGIN = Symbol("b"), Symbol("z") * Symbol("SE")
ODDS_RATIO, _LOW, _HIGH = (
    Metric(key, exp(log_odds), rule=Rule.COMBINATION, better=None, limits=FROM_ZERO)
    for key, log_odds in (
        ("marker_odds_ratio", _B),
        ("marker_odds_low", _B - _MARGIN),
        ("marker_odds_high", _B + _MARGIN),
    )
)


class Term(NamedTuple):
    """One coefficient, with Wald's test and the odds ratio for a rise of 1 in its `variable`.

    That is its marker in terms of the table's own columns, such as `risk / 100`.
    """

    variable: str
    coefficient: float
    error: float | None
    p: float | None
    odds_ratio: Result
    interval: Interval


@dataclass(frozen=True)
class Combination:
    """The fit of the `positive` class to the markers, whose `terms` and `tests` go by their names.

    With a split it was fitted on one `part`, and has no tests and no cross-validation. `auc` is
    that of the `rows` it was fitted on. Its standard errors are `robust` with weights, units or
    blocks. While it is `pending`, the tests or the cross-validation are still being computed.
    """

    positive: str
    intercept: Term
    terms: Mapping[str, Term]
    rows: RowCount
    part: str | None
    auc: Result
    robust: bool
    notes: Sequence[Message]
    tests: Mapping[str, LikelihoodRatioTest]
    cross_validation: CrossValidation | None = None
    pending: bool = False

    @property
    def optimistic(self) -> bool:
        """Whether the model is reported on the rows that it was fitted on."""
        return self.part is None

    @property
    def cross_validated_auc(self) -> float | None:
        return self.cross_validation and self.cross_validation.mean

    def logit(self, written: Callable[[float], str], times: str) -> str:
        """The right side of the equation, with each number as it is `written`."""
        text = written(self.intercept.coefficient)
        for term in self.terms.values():
            sign = "-" if term.coefficient < 0 else "+"
            text += f" {sign} {written(abs(term.coefficient))}{times}{term.variable}"
        return text

    def fields(self) -> dict[str, object]:
        folds = self.cross_validation
        return {
            "intercept": self.intercept.coefficient,
            "coefficients": {name: term.coefficient for name, term in self.terms.items()},
            "intercept_error": self.intercept.error,
            "odds_ratios": {name: _odds_ratio(term) for name, term in self.terms.items()},
            "standard_errors": "sandwich" if self.robust else "information",
            "rows": self.rows._asdict(),
            "fitted_on": self.part or "all",
            "optimistic": self.optimistic,
            "fitted_auc": self.auc.number,
            "cross_validated_auc": self.cross_validated_auc,
            "cross_validation": folds and {"aucs": list(folds.aucs), "seed": folds.seed},
            "tests": {name: test._asdict() for name, test in self.tests.items()},
        }


class NoFit(NamedTuple):
    """Stands in a summary for the combination that could not be fitted."""

    reason: Message

    def fields(self) -> dict[str, object]:
        absent = dict.fromkeys(("intercept", "coefficients", "cross_validated_auc"))
        return {**absent, "tests": {}, "reason": self.reason}


@derived
def combination(study: Study) -> Combination | Undefined | None:
    """The findings, or why there is no fit. None if it was not asked for, or is not yet fitted."""
    fitted = equation(study)
    if not isinstance(fitted, Equation):
        return fitted
    rows, split = rows_fitted_on(study), split_column(study)
    drawn = plan(rows)
    errors = [None] * (len(fitted.names) + 1) if drawn.obstacle else study.result_of(_errors(rows))
    if errors is None:
        return None
    coefficients = (weighted_sum(one, fitted.fit.coefficients) for one in fitted.conversions())
    each = zip(_variables(rows), coefficients, errors, strict=True)
    intercept, *terms = (_term(rows, *one) for one in each)
    findings = Combination(
        labels(rows)[0].positive,
        intercept,
        dict(zip(fitted.names, terms, strict=True)),
        sample(rows).tally,
        split.choosing if split else None,
        results.areas(rows)[0],
        robust=not drawn.is_plain,
        notes=_notes(rows, len(terms)),
        tests={},
    )
    return findings if split else _validated(rows, findings)


def describe_fit(study: Study) -> Summary:
    findings = combination(study)
    if findings is None:
        return Summary([])
    if isinstance(findings, Undefined):
        return Summary([], facts={"combination": NoFit(findings.cause)}, notes=[findings.cause])
    return Summary([], facts={"combination": findings}, notes=[worth(findings), *findings.notes])


def worth(findings: Combination) -> Message:
    """How far the combined model's figures can be trusted, in a sentence."""
    if findings.part is not None:
        part, count = part_name(findings.part), findings.rows.used
        return Message("combination.on_part", part=part, count=count, rule=Rule.COMBINATION)
    if (folds := findings.cross_validation) is None:
        return Message("combination.optimistic", rule=Rule.COMBINATION)
    aucs = {"fitted": result_text(findings.auc.number or 0), "validated": result_text(folds.mean)}
    return Message("combination.validated", **aucs, folds=len(folds.aucs), rule=Rule.COMBINATION)


def _validated(rows: Study, findings: Combination) -> Combination:
    tests = rows.result_of(_tests(rows)) if plan(rows).is_plain else {}
    folds, notes = rows.result_of(_cross_validation(rows)), [*findings.notes]
    if findings.robust:
        notes.append(Message("combination.no_tests", rule=Rule.COMBINATION))
    if folds and not folds.aucs:
        notes.append(Message("combination.no_folds", rule=Rule.COMBINATION))
    elif folds and folds.separated:
        count = folds.separated
        notes.append(Message("combination.separated_folds", count=count, rule=Rule.COMBINATION))
    return replace(
        findings,
        notes=notes,
        tests=tests or {},
        cross_validation=folds if folds and folds.aucs else None,
        pending=tests is None or folds is None,
    )


def _variables(rows: Study) -> Iterator[str]:
    """Nothing for the intercept, and then each marker as the fit took it."""
    yield ""
    for column in all_roles(rows).scores:
        formula, merge = score_formula(rows, all_roles(rows), column), rows[AGGREGATE]
        if merge == "max" and lower_is_positive(of_model(rows, str(column.index))):
            merge = "min"
        is_bare = formula == column.name or formula.startswith("(")
        yield f"{merge}({formula})" if merge else formula if is_bare else f"({formula})"


def _term(rows: Study, variable: str, coefficient: float, error: float | None) -> Term:
    inputs, level = {"b": coefficient}, rows[LEVEL]
    if error is None:
        interval = Interval(None, level, reason=plan(rows).obstacle)
    else:
        interval = around("log", level, (_LOW, _HIGH), inputs, error)
    p = two_sided_p(coefficient / error) if error else None
    return Term(variable, coefficient, error, p, ODDS_RATIO.of(inputs), interval)


def _odds_ratio(term: Term) -> dict[str, object]:
    bounds = term.interval.bounds and list(term.interval.bounds)
    return {"value": term.odds_ratio.number, "interval": bounds, "error": term.error, "p": term.p}


def _notes(rows: Study, size: int) -> list[Message]:
    data, drawn, notes = sample(rows), plan(rows), []
    counts = None if data.units else data.rows.counts
    positives = data.truth.count(1) if counts is None else sum(compress(counts, data.truth))
    smaller = min(positives, data.tally.used - positives)
    if smaller < ROWS_PER_MARKER * size:
        sizes = {"count": smaller, "markers": size, "each": ROWS_PER_MARKER}
        notes.append(Message("combination.few_rows", **sizes, rule=Rule.COMBINATION))
    if drawn.drawn != "rows" and (draws := math.ceil(drawn.size / drawn.block)) < _FEW_DRAWS:
        notes.append(Message("combination.few_draws", count=draws, rule=Rule.COMBINATION))
    if data.rows.dropped:
        used = {"count": data.rows.tally.used, "left_out": data.rows.left_out}
        notes.append(Message("combination.complete_rows", **used, rule=Rule.COMBINATION))
    if limited := [one.name for one in all_roles(rows).scores if detection_limits(rows, one)]:
        notes.append(Message("combination.at_limits", markers=limited, rule=Rule.COMBINATION))
    return notes


def _fitted(rows: Study) -> tuple[Equation, int]:
    """The finished fit, and about how long another one takes."""
    fitted = fit_job(rows, markers).result
    assert isinstance(fitted, Equation)
    return fitted, work_of(len(sample(rows).truth), len(fitted.names))


@derived
def _errors(rows: Study) -> Job[Sequence[float | None]]:
    fitted, work = _fitted(rows)
    job = Job[Sequence[float | None]](validation.standard_errors(fitted, plan(rows)))
    return job.finish_if_small(0 if plan(rows).is_plain else work)


@derived
def _tests(rows: Study) -> Job[dict[str, LikelihoodRatioTest]]:
    fitted, work = _fitted(rows)
    return Job(validation.likelihood_ratio_tests(fitted)).finish_if_small(2 * work)


@derived
def _cross_validation(rows: Study) -> Job[CrossValidation]:
    fitted, work = _fitted(rows)
    steps = validation.cross_validation(fitted, sample(rows).truth, plan(rows), rows[SEED])
    return Job(steps).finish_if_small(10 * work)
