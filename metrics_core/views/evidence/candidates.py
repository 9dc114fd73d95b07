"""The columns that the Compare and Groups tabs offer as models, baselines and groups."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.reading import Column
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.names import OUTPUT, Hint, name_tokens
from metrics_core.study import Study, derived
from metrics_core.study.columns import PREDICTED, SCORE, chosen_column, table
from metrics_core.study.facets import GROUP
from metrics_core.study.rows import OPTIONAL_ROLES
from metrics_core.study.settings import Setting
from metrics_core.views.evidence.setup import Evidence

# A tick for each column of a very wide table would be of no use.
_MOST_COLUMNS = 200
_FEWEST_TO_CUT = 4
# What a column of numbered people, samples or folds is called when it has no word such as "id".
_NUMBERED = re.compile(
    r"(subject|subj|patient|participant|case|sample|specimen|record|serial|user|customer)"
    r"(num(ber)?|code|key)?|(mrn|pid|sid|seqn?)|(cv|k)?fold|(患者|病人|病例|受试者|标本|用户|客户)号?"
)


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
    reserved = {chosen_column(study, role) for role in OPTIONAL_ROLES}
    reserved.update(evidence.reserved(study))
    truth = Profile(read, roles.label)
    free = [Profile(read, column) for column in others[:_MOST_COLUMNS] if column not in reserved]
    free = [one for one in free if not _identifies_rows(one)]
    suitable = [one.column for one in free if evidence.suits_model(study, one, truth)]
    return Candidates(
        SCORE if roles.scores else PREDICTED,
        chosen,
        [column for column in others if column in suitable or column in chosen],
        [one.column for one in free if evidence.suits_baseline(study, one, truth)],
        [column for column in others if column not in chosen],
    )


@derived
def can_be_banded(study: Study) -> bool:
    """Whether the group column holds enough different numbers to be cut into bands."""
    column = chosen_column(study, GROUP)
    profile = column and Profile(table(study), column)
    return bool(profile and profile.is_numeric and len(set(profile.numbers)) >= _FEWEST_TO_CUT)


def _identifies_rows(column: Profile) -> bool:
    """Whether the column numbers rows or people, and so predicts nothing."""
    if column.has_fractions:
        return False
    words = name_tokens(column.name)
    # An index with a name of its own and repeated values, such as Barthel's, is a score.
    is_scale = words[1:] and words[-1] == "index" and max(column.names.values(), default=0) > 1
    is_named = (column.hint is Hint.ID and not is_scale) or _NUMBERED.fullmatch("".join(words))
    return bool(is_named) or (column.is_id and not column.hint & OUTPUT)
