"""The multilabel task's part in the Compare and Groups tabs."""

from metrics_core.reading import Roles
from metrics_core.study import Study
from metrics_core.tasks.multilabel import other_tools
from metrics_core.tasks.multilabel.evaluator import EVALUATOR
from metrics_core.tasks.multilabel.roles import is_output, roles
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_FIRST, ROWS


def _roles(study: Study) -> Roles:
    """The roles in the form that the Compare and Groups tabs take.

    They read only whether a ticked model joins the scores, and which columns are in use. Those are
    all listed as `probabilities`.
    """
    assigned = roles(study)
    first, *others = assigned.models
    taken = [*assigned.truth.columns, *(c for one in filter(None, first) for c in one.columns)]
    taken += [column for one in others for column in one.main.columns[1:]]
    scores = () if assigned.predicted else first.main.columns[:1]
    return Roles(assigned.truth.columns[0], scores, probabilities=tuple(taken))


EVIDENCE = Evidence(
    EVALUATOR,
    _roles,
    other_tools.of_table,
    on_one_axis=EVALUATOR.headline,
    table_columns=(
        *(ROWS, "micro_f1", P_FIRST, "macro_f1", "samples_f1"),
        *("subset_accuracy", "hamming_loss", "macro_auc"),
    ),
    suits_model=lambda study, column, _: is_output(study, column.column),
    suits_baseline=lambda study, column, _: is_output(study, column.column),
)
