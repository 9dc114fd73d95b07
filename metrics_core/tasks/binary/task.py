"""All that the command and the Python API report for a binary table."""

from metrics_core.inference import options
from metrics_core.inference.summary import Summary, Task
from metrics_core.metrics.binary.confusion import PREVALENCE
from metrics_core.study import Study
from metrics_core.study.columns import LABEL, LOWER_IS_POSITIVE, PREDICTED, READING, SCORE
from metrics_core.study.rows import COUNT, ID, UNIT, WEIGHT
from metrics_core.study.split import SPLIT
from metrics_core.tasks.binary import calibration, results
from metrics_core.tasks.binary.counts import BETA
from metrics_core.tasks.binary.decisions import summary as decisions
from metrics_core.tasks.binary.model_thresholds import OWN_THRESHOLDS, check_count, threshold_notes
from metrics_core.tasks.binary.sample import AGGREGATE, POSITIVE, labels, lower_is_positive, sample
from metrics_core.tasks.binary.threshold import THRESHOLD, has_scores, threshold


def summarise(study: Study) -> Summary:
    check_count(study)
    matrix = results.counts(study)
    facts: dict[str, object] = {"positive": labels(study)[0].positive}
    if has_scores(study):
        facts |= {"threshold": threshold(study), "lower_is_positive": lower_is_positive(study)}
    summary = Summary(
        [*matrix.results(study[BETA]), PREVALENCE.of(matrix.values()), *results.areas(study)],
        rows=sample(study).tally,
        facts=facts,
        counts=matrix,
        raw_counts=results.raw_counts(study),
        notes=[*results.notes(study), *threshold_notes(study)],
    )
    return summary.joined(decisions.summarise(study)).joined(calibration.summarise(study))


TASK = Task(
    "binary",
    (
        *(LABEL, SCORE, PREDICTED, POSITIVE, LOWER_IS_POSITIVE, THRESHOLD, BETA),
        *(WEIGHT, COUNT, UNIT, AGGREGATE, SPLIT, ID),
        *decisions.SETTINGS,
        *calibration.SETTINGS,
        *(*options.OF_TABLES, options.BASELINE_PREVALENCE),
        *READING,
    ),
    options.with_evidence("binary", summarise),
    unlisted=OWN_THRESHOLDS,
)
