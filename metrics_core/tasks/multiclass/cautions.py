"""Whether predicted classes are worse than a constant, or too good to be true."""

from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.multiclass import results


@derived
def cautions(study: Study) -> list[Message]:
    """Kappa is 0 for every constant, however unequal the classes are."""
    matrix, (accuracy, _, kappa, _) = results.matrix(study), results.overall(study)
    if not (size := matrix.pooled.support):
        return []
    largest = float(max(counts.support for counts in matrix.classes) / size)
    rows = results.tally(study)
    return (
        worse_than(kappa, 0, "note.worse_than_chance")
        or almost_perfect(kappa, rows.used if rows else 0)
        or worse_than(accuracy, largest, "note.below_majority")
    )
