"""Whether predicted numbers are worse than a constant, or too good to be true."""

from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.regression.results import averages
from metrics_core.tasks.regression.sample import sample


@derived
def cautions(study: Study) -> list[Message]:
    r2, rows = averages(study).r2, sample(study).rows.tally.used
    return worse_than(r2, 0, "note.worse_than_mean") or almost_perfect(r2, rows)
