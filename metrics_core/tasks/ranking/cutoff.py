"""The K in force, and the values that the slider and the chart step through."""

from metrics_core.study import Study, derived, settings
from metrics_core.study.facets import FIRST, of_model, on_all_rows
from metrics_core.tasks.ranking.sample import sample

K = settings.whole_number("k", None, least=1, most=10_000_000)

_DEFAULT_K = 10
_EVERY_K_UP_TO = 100


@derived
def cutoff(study: Study) -> int:
    """The K in force, which is the same for every model and group."""
    return study[K] or min(_DEFAULT_K, sample(of_model(on_all_rows(study), FIRST)).longest)


def depth(k: int) -> int:
    """How far down the lists are followed for this K: the next power of ten, and at least 100."""
    return max(_EVERY_K_UP_TO, int(10 ** len(str(k - 1))))


@derived
def slider_positions(study: Study) -> list[int]:
    """Every K to 100, then those with two significant digits, to the end of the longest list."""
    longest, positions, k = sample(study).longest, [], 1
    while k < longest:
        positions.append(k)
        k += max(10 ** len(str(k)) // _EVERY_K_UP_TO, 1)
    return [*positions, longest]


def at_default_k(study: Study) -> Study:
    """The study at the default K, for warnings that must not come and go with the slider."""
    return study.facet(**{K.name: ""})
