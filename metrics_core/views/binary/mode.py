"""The page takes a table or four counts. This gives the matrix either way."""

from metrics_core.evaluation import settings
from metrics_core.evaluation.binary import results
from metrics_core.evaluation.binary.counts import typed_counts
from metrics_core.evaluation.binary.threshold import has_scores
from metrics_core.evaluation.study import Study, derived
from metrics_core.metrics.confusion import Confusion

INPUT = settings.choice("input", ("table", "counts"), "table").for_page()


@derived
def from_table(study: Study) -> bool:
    return study[INPUT] == "table"


@derived
def from_scores(study: Study) -> bool:
    return from_table(study) and has_scores(study)


def counts(study: Study) -> Confusion:
    return results.counts(study) if from_table(study) else typed_counts(study)
