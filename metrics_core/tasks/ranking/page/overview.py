"""What every tab of the ranking page shares: the notes and the K slider."""

from bisect import bisect_left

from metrics_core.problems import Message, Rule
from metrics_core.study import Study
from metrics_core.tasks.ranking import notes
from metrics_core.tasks.ranking.cutoff import K, at_default_k, cutoff, slider_positions
from metrics_core.tasks.ranking.results import cautions
from metrics_core.views.components import Content, field, fragment, note_list
from metrics_core.views.components.figure import scale_drawing
from metrics_core.views.translator import Translator

_EVERY_TICK_UP_TO = 15


def data_notes(study: Study, t: Translator) -> Content:
    return note_list([*notes.about_the_data(study), *_cautions(study)])


def _cautions(study: Study) -> list[Message]:
    at_default = at_default_k(study)
    k = cutoff(at_default)
    return [
        Message("compare.at_k", k=k, note=note, rule=Rule.BASELINES)
        for note in cautions(at_default)
    ]


def slider(study: Study, t: Translator) -> Content:
    positions, k = slider_positions(study), cutoff(study)
    return fragment(
        "ranking/slider",
        position=bisect_left(positions, min(k, positions[-1])),
        last=len(positions) - 1,
        k=field(study, t, K, shown=str(k)),
    )


def scale(study: Study, t: Translator) -> Content:
    positions = slider_positions(study)
    last = len(positions) - 1
    ticks = [
        (index / (last or 1), f"{k:,}")
        for index, k in enumerate(positions)
        if _ticked(k, positions)
    ]
    return scale_drawing(ticks)


def _ticked(k: int, positions: list[int]) -> bool:
    longest = positions[-1]
    if k == 1 or longest <= _EVERY_TICK_UP_TO:
        return True
    if longest < 1000:
        step = 5 if longest <= 50 else 10 if longest <= 100 else 50
        return k % step == 0 and (k <= 100 or k in (500, 1000))
    # Beyond a million the long labels would touch.
    return k in (100, 1000, 10_000, 1_000_000) or (k == 100_000 and longest < 1_000_000)
