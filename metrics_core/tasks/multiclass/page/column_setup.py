"""What the multiclass calculator adds to the Columns view."""

from metrics_core.study import Study
from metrics_core.study.columns import OUTPUTS
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.inputs import COLUMNS
from metrics_core.tasks.multiclass.matrix_table import MATRIX
from metrics_core.views.components import Field, field
from metrics_core.views.page.reading import ColumnSetup
from metrics_core.views.translator import Translator


def _options(study: Study, t: Translator) -> list[Field]:
    roles = " ".join(setting.name for setting in COLUMNS)
    is_matrix = field(study, t, MATRIX)._replace(clears=roles)
    return [is_matrix, *(field(study, t, setting) for setting in OUTPUTS)]


SETUP = ColumnSetup(results.tally, options=_options, clears=dict.fromkeys(COLUMNS, (MATRIX,)))
