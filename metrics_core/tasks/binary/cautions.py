"""Whether a binary model is worse than a constant, or too good to be true."""

from metrics_core.inference.cautions import almost_perfect, of_decisions, worse_than
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.sample import sample
from metrics_core.tasks.binary.threshold import has_scores


@derived
def cautions(study: Study) -> list[Message]:
    """Nothing here depends on the threshold, so no warning comes and goes with the slider."""
    rows = sample(study).tally.used
    if not has_scores(study):
        return of_decisions(results.counts(study), rows)
    auc = results.areas(study)[0]
    return worse_than(auc, 0.5, "note.worse_than_constant") or almost_perfect(auc, rows)
