"""The report on two classes, from a table or from four counts."""

import math
from collections.abc import Iterator
from typing import Any

from metrics_core.formula.numbers import count_text, full_text
from metrics_core.inference.models import models
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS
from metrics_core.metrics.binary.confusion import AT_A_THRESHOLD, PREVALENCE
from metrics_core.problems import Message
from metrics_core.study import Study, attempt
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.split import PART
from metrics_core.tasks.binary import calibration, options
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.decisions.choosing import described, limits
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.model_thresholds import given_threshold
from metrics_core.tasks.binary.page import calibration_tab, overview
from metrics_core.tasks.binary.page.mode import counts, from_probabilities, from_scores, from_table
from metrics_core.tasks.binary.page.threshold_tab.cards import priced_card
from metrics_core.tasks.binary.page.threshold_tab.choice import choice
from metrics_core.tasks.binary.results import notes
from metrics_core.tasks.binary.sample import labels, sample
from metrics_core.tasks.binary.threshold import flagging_sign, signed_threshold, threshold
from metrics_core.views.components import Box, Content
from metrics_core.views.report import outline
from metrics_core.views.report.outline import Entry, Outline, Section
from metrics_core.views.translator import Translator

_MAIN = {metric.key for metric in (*AT_A_THRESHOLD, PREVALENCE, *OVER_ALL_THRESHOLDS)}
_CALIBRATION = {metric.key for metric in calibration.METRICS}


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    if not from_table(study):
        yield Entry("positive", asked=options.POSITIVE_MEANS)
        yield Entry("threshold", t("report.threshold.unknown"), options.THRESHOLD_FROM)
        return
    yield Entry("aggregation", _merging(study, t) or t("report.not_merged"))
    yield Entry(
        "positive", t("report.positive", name=labels(study)[0].positive), options.POSITIVE_MEANS
    )
    origin = _origin(study)
    is_explained = origin not in ("unknown", "set") and study[options.THRESHOLD_FROM] is None
    yield Entry(
        "threshold", _threshold_text(study, t), None if is_explained else options.THRESHOLD_FROM
    )


def _results(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    def cards(keys: set[str]) -> Content:
        listed = (outline.without_terms(r) for r in summary.results if r.metric.key in keys)
        return outline.bounded_cards((priced_card(study, result) for result in listed), summary, t)

    picture = [overview.matrix(study, t), overview.ROC(study, t), overview.PR(study, t)]
    yield t("report.section.metrics"), [Box("overview", picture), cards(_MAIN)]
    others = {result.metric.key for result in summary.results} - _MAIN - _CALIBRATION
    chosen = Box("choice-box", choice(study, t)) if _origin(study) in ("part", "all") else ""
    yield t("report.section.decision"), [chosen, cards(others)]
    if from_probabilities(study):
        diagram = calibration_tab.diagram(study, t, private=True)
        yield t("tab.calibration"), [diagram, cards(_CALIBRATION)]
    elif from_scores(study):
        yield t("tab.calibration"), calibration_tab.notice(study, t)


def _assumed(study: Study, t: Translator) -> Iterator[Entry]:
    costs = _costs(study, t)
    yield Entry("costs", costs) if costs else Entry("costs", t("report.no_costs"), gap="costs")
    if from_scores(study) and limits(study):
        yield Entry("limits", t("comma").join(t.say(described(one)) for one in limits(study)))
    target = study[options.TARGET_PREVALENCE]
    at_target = [] if target is None else [t("report.target_prevalence", value=target)]
    yield Entry("prevalence", t.paragraph([t("report.prevalence"), *at_target]))


def _conventions(study: Study) -> list[str]:
    of_scores = ["threshold", "ties", "auc", "ap"] if from_scores(study) else []
    return [*of_scores, *(["log_loss", "bins"] if from_probabilities(study) else [])]


def _methods(study: Study, t: Translator) -> Iterator[str]:
    tp, fp, fn, tn = counts(study)
    sizes = {"positives": count_text(tp + fn), "negatives": count_text(fp + tn)}
    if not from_table(study):
        yield t("methods.counts", **sizes)
    else:
        yield _merging(study, t)
        kind = "weighted_classes" if sample(study).rows.has_weight_column else "classes"
        yield t(f"methods.{kind}", name=labels(study)[0].positive, **sizes)
    if from_scores(study):
        yield _threshold_text(study, t)
    for other in models(study, EVALUATOR)[1:] if from_table(study) else ():
        rule = _threshold_text(other.study, t) if from_scores(other.study) else ""
        yield rule and t("methods.of_model", model=other.title, text=rule)
    if from_scores(study):
        yield t("methods.areas")
    if from_probabilities(study):
        binning = Message(f"methods.binning.{study[options.BINNING]}")
        bins = len(calibration.bins(study))
        yield t("methods.calibration", bins=bins, binning=binning, floor=study[LOG_FLOOR])
    yield _costs(study, t)


def _merging(study: Study, t: Translator) -> str:
    return "".join(t.say(note) for note in notes(study) if note.key == "note.aggregated")


def _origin(study: Study) -> str:
    """Where the threshold came from, as a key under `report.threshold.`."""
    if not from_scores(study):
        return "unknown"
    chosen = attempt(choosing.chosen, study)
    if chosen and chosen.signed_score == signed_threshold(study):
        return "part" if choosing.is_split(study) else "all"
    return "default" if given_threshold(study) is None else "set"


def _threshold_text(study: Study, t: Translator) -> str:
    origin = _origin(study)
    if origin == "unknown":
        return t("report.threshold.unknown")
    cut, sign = threshold(study), flagging_sign(study)
    rule = t("report.threshold.rule", sign=sign, value=full_text(cut))
    grounds = choosing.grounds(study) if origin in ("part", "all") else ""
    sides = choosing.sides(study) if origin == "part" else {}
    sentences = [
        t("report.threshold.nothing") if math.isinf(cut) else rule,
        t(f"report.threshold.{origin}", grounds=grounds, **sides),
    ]
    return t.paragraph(sentences)


def _costs(study: Study, t: Translator) -> str:
    def worded(cost: float | str | None) -> Message:
        if isinstance(cost, str):
            return Message("report.cost.column", column=cost)
        return Message("report.cost.amount", amount=f"{full_text(cost or 0)} {unit}".strip())

    unit, miss, false_alarm = (
        study[options.COST_UNIT] or "",
        study[options.COST_FN],
        study[options.COST_FP],
    )
    if miss is None or false_alarm is None:
        return ""
    return t("report.costs", miss=worded(miss), false_alarm=worded(false_alarm))


def _redact(part: dict[str, Any]) -> None:
    for one in part.get("bins", {}).values():
        if one["count"] == 1:
            # The mean of one row is that row's score.
            del one["metrics"]["mean_predicted"]


OUTLINE = Outline(
    _tested,
    _results,
    _assumed,
    _conventions,
    _methods,
    inputs=lambda _: (options.INPUT, PART),
    views=(overview.LOG_FPR, overview.TRANSPOSED),
    redact=_redact,
)
