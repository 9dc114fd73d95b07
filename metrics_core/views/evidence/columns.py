"""Which of the table's columns could be a further model, a baseline or the groups."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from metrics_core.inference.evaluator import adapter
from metrics_core.reading import Column, Roles
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, derived
from metrics_core.study.columns import PREDICTED, SCORE, chosen_column, table
from metrics_core.study.facets import GROUP
from metrics_core.study.rows import COUNT, ID, UNIT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLIT
from metrics_core.tasks.ranking.columns import TOTAL_RELEVANT, query_column

_ROLES = {"ranking": "ranking.columns"}
# A tick for each column of a very wide table would be of no use.
_MOST_COLUMNS = 200


class Candidates(NamedTuple):
    """`setting` lists the `models`. `rivals` include those among them after the first."""

    setting: Setting[tuple[str, ...]]
    models: Sequence[Column]
    rivals: Sequence[Column]
    baselines: Sequence[Column]
    groups: Sequence[Column]


@derived
def candidates(study: Study, task: str) -> Candidates | None:
    """None where only a matrix is known."""
    if adapter(task).rows(study) is None:
        return None
    module = import_module(f"metrics_core.tasks.{_ROLES.get(task, f'{task}.sample')}")
    roles: Roles = module.roles(study)
    read, models = table(study), adapter(task).models(study)
    used = {roles.label, *models[:1], *roles.probabilities}
    others = [column for column in read.columns if column not in used and not column.is_index]
    aside = {chosen_column(study, role) for role in (WEIGHT, COUNT, UNIT, ID, SPLIT, GROUP)}
    if task == "ranking":
        aside |= {query_column(study), chosen_column(study, TOTAL_RELEVANT)}
    truth = Profile(read, roles.label)
    free = [Profile(read, column) for column in others[:_MOST_COLUMNS] if column not in aside]
    numeric = [one.column for one in free if one.is_numeric]
    rivals = baselines = numeric
    if task == "multiclass":
        rivals = baselines = [one.column for one in free if one.shares_classes(truth)]
    elif task == "binary":
        labels = [one.column for one in free if one.holds_labels_like(truth)]
        rivals, baselines = labels if roles.predicted else numeric, [*numeric, *labels]
    return Candidates(
        SCORE if roles.scores else PREDICTED,
        models,
        [column for column in others if column in rivals or column in models],
        list(dict.fromkeys(baselines)),
        [column for column in others if column not in models],
    )
