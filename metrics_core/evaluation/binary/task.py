"""The binary metrics of a table."""

from metrics_core.evaluation.binary.counts import BETA
from metrics_core.evaluation.binary.sample import (
    LOWER_IS_POSITIVE,
    POSITIVE,
    labels,
    lower_is_positive,
    roles,
    sample,
)
from metrics_core.evaluation.binary.threshold import THRESHOLD, has_scores, sweep, threshold
from metrics_core.evaluation.study import Study, derived
from metrics_core.evaluation.summary import RowCount, Summary, Task
from metrics_core.evaluation.table import LABEL, PREDICTED, READING, SCORE
from metrics_core.formula import Result, Undefined
from metrics_core.metrics import areas, curves
from metrics_core.metrics.confusion import PREVALENCE, Confusion
from metrics_core.problems import Message


@derived
def counts(study: Study) -> Confusion:
    rows = sample(study)
    if rows.decisions is not None:
        return Confusion.of_decisions(rows.truth, rows.decisions)
    return sweep(study).at(threshold(study))


@derived
def area_results(study: Study) -> tuple[Result, ...]:
    return areas.areas(sweep(study)) if has_scores(study) else ()


@derived
def curve(study: Study) -> list[curves.Point]:
    return curves.drawn_points(sweep(study))


@derived
def notes(study: Study) -> list[Message]:
    found = [*roles(study).notes, *sample(study).selection.notes]
    if has_scores(study):
        auc = area_results(study)[0].value
        if not isinstance(auc, Undefined) and auc < 0.5:
            declared = lower_is_positive(study)
            found.append(Message("note.reversed_twice" if declared else "note.reversed", rule=6))
    return found


def summarise(study: Study) -> Summary:
    matrix, rows = counts(study), sample(study).selection
    facts: dict[str, object] = {"positive": labels(study)[0].positive}
    if has_scores(study):
        facts |= {"threshold": threshold(study), "lower_is_positive": lower_is_positive(study)}
    return Summary(
        [*matrix.results(study[BETA]), PREVALENCE.of(matrix.values()), *area_results(study)],
        rows=RowCount(rows.used, rows.left_out),
        facts=facts,
        counts=matrix,
        notes=notes(study),
    )


TASK = Task(
    "binary",
    (LABEL, SCORE, PREDICTED, POSITIVE, LOWER_IS_POSITIVE, THRESHOLD, BETA, *READING),
    summarise,
)
