"""The page takes a table or four counts. This gives the matrix either way."""

from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.counts import typed_counts
from metrics_core.tasks.binary.threshold import has_scores

INPUT = settings.choice("input", ("table", "counts"), "table").for_page()


@derived
def from_table(study: Study) -> bool:
    return study[INPUT] == "table"


@derived
def from_scores(study: Study) -> bool:
    return from_table(study) and has_scores(study)


def counts(study: Study) -> Confusion:
    return results.counts(study) if from_table(study) else typed_counts(study)
