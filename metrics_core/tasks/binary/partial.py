"""The part of the ROC curve that the user asked about, and its areas (rule 29)."""

from metrics_core.formula import Result
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.partial_auc import PartialRange, partial_areas
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.options import PARTIAL_FPR, PARTIAL_RECALL
from metrics_core.tasks.binary.sample import has_scores, sweep


def partial_range(study: Study) -> PartialRange | None:
    fpr, recall = study[PARTIAL_FPR], study[PARTIAL_RECALL]
    if fpr is not None and recall is not None:
        message = Message("problem.two_ranges", fpr=PARTIAL_FPR, recall=PARTIAL_RECALL)
        raise Refusal(message, setting=PARTIAL_RECALL.name)
    if recall is not None:
        return PartialRange(recall, of_recall=True)
    return None if fpr is None else PartialRange(fpr, of_recall=False)


@derived
def areas(study: Study) -> tuple[Result, ...]:
    """The partial AUC and its standardised form, or nothing without a range or scores."""
    part = partial_range(study)
    return partial_areas(sweep(study), part) if part and has_scores(study) else ()


def described(part: PartialRange) -> Message:
    """Such as "FPR from 0 to 0.2"."""
    return Message("partial.recall" if part.of_recall else "partial.fpr", limit=part.limit)


def range_notes(study: Study) -> list[Message]:
    """The range, for a table that shows the areas without their cards."""
    part = partial_range(study)
    return [Message("partial.covers", range=described(part))] if part and has_scores(study) else []


def summarise(study: Study) -> Summary:
    if (part := partial_range(study)) is None:
        return Summary([])
    if not has_scores(study):
        return Summary([], notes=[Message("partial.needs_scores", rule=Rule.PARTIAL_AUC)])
    setting = PARTIAL_RECALL if part.of_recall else PARTIAL_FPR
    return Summary(areas(study), facts={setting.name: part.limit})
