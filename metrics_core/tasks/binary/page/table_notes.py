"""What the table of models says about a binary table's classes and thresholds (rule 27)."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context

from metrics_core.formula.numbers import full_text, result_text
from metrics_core.inference.models import models
from metrics_core.inference.parts import both_parts
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study import Study, attempt
from metrics_core.study.facets import MODEL, on_all_rows
from metrics_core.tasks.binary.combination.findings import Combination, combination, worth
from metrics_core.tasks.binary.combination.model import TITLE
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.model_thresholds import given_threshold
from metrics_core.tasks.binary.options import CHOOSE, SAME_ALERTS
from metrics_core.tasks.binary.sample import (
    has_scores,
    labels,
    limits_by_score,
    lower_is_positive,
    sweep,
)
from metrics_core.tasks.binary.threshold import (
    comparison,
    signed_threshold,
    threshold,
)
from metrics_core.views.formats.evidence_text import p_text

_FEWEST_DIGITS = 4


def size_note(study: Study, summary: Summary) -> Message:
    counts = summary.raw_counts or summary.counts
    assert counts is not None
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    sizes = {"count": positives + negatives, "positives": positives, "negatives": negatives}
    return Message("model_table.classes", **sizes, name=labels(study)[0].positive)


def rule_text(study: Study, cut: float | None = None) -> str:
    """Such as "≥ 0.22". A long threshold is shortened as far as no row changes sides."""
    whole, cut = on_all_rows(study), threshold(study) if cut is None else cut
    sign, text = comparison(study, cut)
    if cut not in limits_by_score(study) and len(text.strip("-0.")) > _FEWEST_DIGITS + 2:
        sweeps = [sweep(rows) for rows in (whole, *both_parts(whole, EVALUATOR).values())]
        nearby = (
            float(Context(digits, rounding).create_decimal(repr(cut)))
            for digits in range(_FEWEST_DIGITS, 18)
            for rounding in (ROUND_HALF_UP, ROUND_FLOOR, ROUND_CEILING)
        )
        text = full_text(next(x for x in nearby if all(s.at(x) == s.at(cut) for s in sweeps)))
    return f"{sign} {text}"


def about_thresholds(study: Study) -> Iterator[Message]:
    """How a threshold is read, and where each model's came from."""
    scored = [model for model in models(study, EVALUATOR) if has_scores(model.study)]
    by_origin: dict[Message, list[object]] = {}
    for model in scored:
        by_origin.setdefault(origin_note(model.study), []).append(model.title)
    origins = [
        Message("evidence.named_note", name=names, note=origin) if len(by_origin) > 1 else origin
        for origin, names in by_origin.items()
    ]
    if origins:
        sides = {"lower" if lower_is_positive(one.study) else "higher" for one in scored}
        yield Message(f"model_table.threshold.{sides.pop() if len(sides) == 1 else 'rule'}")
        yield from origins


def origin_note(study: Study) -> Message:
    if study[SAME_ALERTS] and study[MODEL] is not None:
        return Message("model_table.threshold.same_alerts")
    chosen = attempt(choosing.chosen, study) if study[CHOOSE] else None
    if chosen and chosen.signed_score == signed_threshold(study):
        where = "part" if choosing.is_split(study) else "all"
        about = {"grounds": choosing.grounds(study), **choosing.sides(study)}
        return Message(f"model_table.threshold.{where}", **about)
    kind = "default" if given_threshold(study) is None else "set"
    return Message(f"model_table.threshold.{kind}")


def about_the_combination(study: Study) -> Iterator[Message]:
    """What the combined model's row rests on, and its tests against each single model."""
    findings = combination(study)
    if not isinstance(findings, Combination):
        return
    yield Message("model_table.combined.fitted", name=TITLE, markers=list(findings.terms))
    if findings.part is not None:
        yield worth(findings)
    yield Message("model_table.combined.optimistic")
    if folds := findings.cross_validation:
        auc = result_text(folds.mean)
        yield Message("model_table.combined.validated", folds=len(folds.aucs), auc=auc)
    tests = [
        Message("model_table.combined.test", name=name, p=p_text(test.p))
        for name, test in findings.tests.items()
    ]
    if tests:
        yield Message("model_table.combined.tests", tests=tests)
    yield from (note for note in findings.notes if note.key == "combination.few_rows")
