"""The columns that the Compare and Groups tabs offer as models, baselines and groups."""

from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.reading import Column
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, derived
from metrics_core.study.columns import PREDICTED, SCORE, chosen_column, table
from metrics_core.study.facets import GROUP
from metrics_core.study.rows import COUNT, UNIT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT
from metrics_core.views.evidence.setup import Evidence

# A tick for each column of a very wide table would be of no use.
_MOST_COLUMNS = 200


class Candidates(NamedTuple):
    """The columns on offer for each role. `setting` lists the models that are `chosen`."""

    setting: Setting[tuple[str, ...]]
    chosen: Sequence[Column]
    models: Sequence[Column]
    baselines: Sequence[Column]
    groups: Sequence[Column]


@derived
def candidates(study: Study, evidence: Evidence) -> Candidates | None:
    """The columns on offer, or None where only a matrix is known."""
    if evidence.evaluator.rows(study) is None:
        return None
    read = table(study)
    roles = evidence.roles(study)
    chosen = evidence.evaluator.model_columns(study)
    used = {roles.label, *chosen[:1], *roles.probabilities}
    others = [column for column in read.columns if column not in used and not column.is_index]
    reserved = {chosen_column(study, role) for role in (WEIGHT, COUNT, UNIT, ID, SPLIT, GROUP)}
    reserved.update(evidence.reserved(study))
    truth = Profile(read, roles.label)
    free = [Profile(read, column) for column in others[:_MOST_COLUMNS] if column not in reserved]
    suitable = [one.column for one in free if evidence.suits_model(study, one, truth)]
    return Candidates(
        SCORE if roles.scores else PREDICTED,
        chosen,
        [column for column in others if column in suitable or column in chosen],
        [one.column for one in free if evidence.suits_baseline(study, one, truth)],
        [column for column in others if column not in chosen],
    )
