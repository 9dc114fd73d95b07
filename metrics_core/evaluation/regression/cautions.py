"""Whether predicted numbers are worse than a constant, or too good to be true."""

from metrics_core.evaluation.cautions import almost_perfect, worse_than
from metrics_core.evaluation.regression.results import averages
from metrics_core.evaluation.regression.sample import sample
from metrics_core.evaluation.study import Study, derived
from metrics_core.problems import Message


@derived
def cautions(study: Study) -> list[Message]:
    r2, rows = averages(study).r2, sample(study).rows.tally.used
    return worse_than(r2, 0, "note.worse_than_mean") or almost_perfect(r2, rows)
