"""The report on two classes, from a table or from four counts."""

from collections.abc import Iterator
from typing import Any

from metrics_core.inference.models import models
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS
from metrics_core.metrics.binary.confusion import AT_A_THRESHOLD, PREVALENCE
from metrics_core.study import Study
from metrics_core.study.split import PART
from metrics_core.study.wording import GENERAL, WORDING
from metrics_core.tasks.binary import calibration, options
from metrics_core.tasks.binary.decisions.choosing import described, limits
from metrics_core.tasks.binary.decisions.ledgers import has_costs
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.page import calibration_tab, overview
from metrics_core.tasks.binary.page.evidence import EVIDENCE, model_curves
from metrics_core.tasks.binary.page.mode import from_probabilities, from_scores, from_table
from metrics_core.tasks.binary.page.threshold_tab import deciles, trade_offs
from metrics_core.tasks.binary.page.threshold_tab.cards import priced_card
from metrics_core.tasks.binary.page.threshold_tab.choice import choice
from metrics_core.tasks.binary.paragraphs import decision, narration, thresholds
from metrics_core.tasks.binary.sample import labels, sample
from metrics_core.views.components import Box, Content
from metrics_core.views.evidence.setup import SHOWN_METRIC, shown_key
from metrics_core.views.report import outline
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Entry, Outline, Section
from metrics_core.views.translator import Translator

_MAIN = {metric.key for metric in (*AT_A_THRESHOLD, PREVALENCE, *OVER_ALL_THRESHOLDS)}
_CALIBRATION = {metric.key for metric in calibration.METRICS}
# Smaller bands say little, and a clinical paper has no use for the table.
_ROWS_FOR_DECILES = 500


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    if not from_table(study):
        yield Entry("positive", asked=options.POSITIVE_MEANS)
        yield Entry("threshold", t("report.threshold.unknown"), options.THRESHOLD_FROM)
        return
    yield Entry("aggregation", narration.merging(study, t) or t("report.not_merged"))
    positive = t("report.positive", name=labels(study)[0].positive)
    yield Entry("positive", positive, options.POSITIVE_MEANS)
    estimates = Estimates.of(study, EVIDENCE, (), t)
    is_open = (
        study[options.THRESHOLD_FROM] or {"unknown", "set"} & thresholds.by_origin(estimates).keys()
    )
    said = t.paragraph(thresholds.origins(estimates))
    yield Entry("threshold", said, options.THRESHOLD_FROM if is_open else None)


def _pictures(study: Study, t: Translator) -> Iterator[Section]:
    if not from_scores(study):
        return
    picture = [overview.matrix(study, t), overview.ROC(study, t), overview.PR(study, t)]
    is_chosen = thresholds.origin(study) in ("part", "all")
    chosen = Box("choice-box", choice(study, t)) if is_chosen else ""
    yield t("report.section.decision"), [Box("overview", picture), chosen]
    if sample(study).tally.used >= _ROWS_FOR_DECILES and study[WORDING] == GENERAL:
        yield t("deciles.title"), deciles.table(study, t, private=True)
    if from_probabilities(study):
        yield t("tab.calibration"), calibration_tab.diagram(study, t, private=True)


def _cards(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    def cards(keys: set[str]) -> Content:
        listed = (outline.without_terms(r) for r in summary.results if r.metric.key in keys)
        return outline.bounded_cards((priced_card(study, result) for result in listed), summary, t)

    others = {result.metric.key for result in summary.results} - _MAIN - _CALIBRATION
    yield t("report.section.metrics"), cards(_MAIN)
    yield t("report.section.more"), cards(others)
    if from_probabilities(study):
        yield t("tab.calibration"), cards(_CALIBRATION)
    elif from_scores(study):
        yield t("tab.calibration"), calibration_tab.notice(study, t)


def _assumed(study: Study, t: Translator) -> Iterator[Entry]:
    costs = narration.costs(study, t)
    yield Entry("costs", costs) if costs else Entry("costs", t("report.no_costs"), gap="costs")
    if from_scores(study) and limits(study):
        yield Entry("limits", t("comma").join(t.say(described(one)) for one in limits(study)))
    target = study[options.TARGET_PREVALENCE]
    if weighting := narration.reweighting(study, t):
        yield Entry("prevalence", weighting)
        return
    at_target = [] if target is None else [t("report.target_prevalence", value=target)]
    yield Entry("prevalence", t.paragraph([t("report.prevalence"), *at_target]))


def _conventions(study: Study) -> list[str]:
    of_scores = ["threshold", "ties", "auc", "ap"] if from_scores(study) else []
    return [*of_scores, *(["log_loss", "bins"] if from_probabilities(study) else [])]


def _figure(study: Study, t: Translator) -> Content:
    """The picture of the main metric: the cost, a curve, calibration, or else the matrix."""
    if not from_scores(study):
        return overview.matrix(study, t)
    if has_costs(study) and study[SHOWN_METRIC] in (None, "cost", "saving"):
        # A chosen threshold has its dot, and a line there would hide the range around it.
        is_chosen = thresholds.origin(study) in ("part", "all")
        return (trade_offs.COST.figure if is_chosen else trade_offs.COST)(study, t)
    key, is_alone = shown_key(study, EVIDENCE), not models(study, EVALUATOR)[1:]
    if is_alone and key in _CALIBRATION:
        return calibration_tab.diagram(study, t, private=True)
    return model_curves(study, "pr" if key == "ap" else "roc", t)


def _redact(part: dict[str, Any]) -> None:
    # The quartiles of a class are, or lie between, the scores of single rows.
    part.pop("quartiles", None)
    for band in part.get("deciles", ()):
        del band["first_score"], band["threshold"]
    for one in part.get("bins", {}).values():
        if one["count"] == 1:
            # The mean of one row is that row's score.
            del one["metrics"]["mean_predicted"]


OUTLINE = Outline(
    _tested,
    _pictures,
    _cards,
    _assumed,
    _conventions,
    narration.methods,
    narration.NARRATION,
    _figure,
    cautions=lambda study: (
        [*thresholds.cautions(models(study, EVALUATOR)), *decision.cautions(study)]
        if from_table(study)
        else ()
    ),
    inputs=lambda _: (options.INPUT, PART),
    views=(overview.LOG_FPR, overview.TRANSPOSED),
    redact=_redact,
    decision=decision.opening,
)
