"""Whether a column holds sets, vectors, flags or scores, judged from a sample of its cells."""

from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import trim
from metrics_core.study import Study
from metrics_core.tasks.multilabel import cells
from metrics_core.tasks.multilabel.options import LABEL_SEPARATOR
from metrics_core.tasks.multilabel.sources import Source


def in_one_column(profile: Profile) -> Source:
    width, has_scores = cells.vector_kind(profile.table.sample(profile.column)) or (0, False)
    return Source(profile.column.name, (profile.column,), (), has_scores, width)


def sampled_labels(study: Study, profile: Profile) -> set[str]:
    sample = map(trim, profile.table.sample(profile.column))
    read = cells.labels_in(sample, study[LABEL_SEPARATOR])
    return {label for labels in read.values() for label in labels or ()}


def is_flags(profile: Profile) -> bool:
    return profile.is_known_binary and not profile.has_fractions and not has_marks(profile)


def holds_only_flags(profile: Profile) -> bool:
    return is_flags(profile) and set(profile.numbers) <= {-1, 0, 1}


def has_marks(profile: Profile) -> bool:
    """Whether some cells are sets of numbered labels, such as `1|3` or `[2]`."""
    sample = profile.table.sample(profile.column)
    return any(mark in cell for cell in sample for mark in "|;[")


def has_decimals(profile: Profile) -> bool:
    """Whether the column holds scores. `1,3` is two labels, and not a decimal."""
    has_points = any("." in name for name in profile.names)
    return profile.has_fractions and has_points and not has_marks(profile)
