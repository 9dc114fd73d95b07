"""The parts of a split that the table of models shows side by side (rule 27)."""

from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.models import models
from metrics_core.study import Study, attempt
from metrics_core.study.facets import of_part
from metrics_core.study.split import part_in_use, split_column


def both_parts(study: Study, evaluator: Evaluator) -> dict[str, Study]:
    """The choosing part and then the reported one, at one threshold. Empty without a split.

    Training rows often have no predictions, so a part is left out unless every model has some.
    """
    split = None if evaluator.rows(study) is None else split_column(study)
    if split is None:
        return {}
    names = filter(None, (split.choosing, split.reported))
    parts = {name: study if name == part_in_use(study) else of_part(study, name) for name in names}
    return {
        name: rows
        for name, rows in parts.items()
        if rows is study
        or all(attempt(evaluator.rows, model.study) for model in models(rows, evaluator))
    }
