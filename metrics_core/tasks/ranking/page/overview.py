"""What stays in view on the ranking page: the notes and the K slider."""

from bisect import bisect_left

from metrics_core.formula.numbers import count_text
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking import notes, results
from metrics_core.tasks.ranking.cautions import cautions
from metrics_core.tasks.ranking.cutoff import K, cutoff, slider_positions
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components.fields import field
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_EVERY_TICK_UP_TO = 15


@derived
def data_notes(study: Study, t: Translator) -> str:
    found = notes.about_the_data(study)
    remedies = {
        note.key: {note.key.removeprefix("note.maybe_"): note.params["reference"]}
        for note in found
        if "reference" in note.params
    }
    return fragment("notes", t, notes=[*found, *_cautions(study)], remedies=remedies)


def _cautions(study: Study) -> list[Message]:
    """At the default K, so that they do not come and go with the slider."""
    at_default = study.facet(**{K.name: ""})
    k = cutoff(at_default)
    return [
        Message("compare.at_k", k=k, note=note, rule=Rule.BASELINES)
        for note in cautions(at_default)
    ]


@derived
def slider(study: Study, t: Translator) -> str:
    positions, k, queries = slider_positions(study), cutoff(study), len(sample(study).lists.rows)
    hits = count_text(results.whereabouts(study).in_top / queries)
    return fragment(
        "ranking/slider",
        t,
        position=bisect_left(positions, min(k, positions[-1])),
        last=len(positions) - 1,
        k=field(study, t, K, shown=str(k)),
        found=t("ranking.found_mean" if queries > 1 else "ranking.found", hits=hits, k=k),
    )


@derived
def scale(study: Study, t: Translator) -> str:
    positions = slider_positions(study)
    last = len(positions) - 1
    ticks = [
        (index / (last or 1), f"{k:,}")
        for index, k in enumerate(positions)
        if _ticked(k, positions)
    ]
    placed = [(f"{100 * share:.2f}%", text) for share, text in ticks]
    return fragment("binary/scale", t, ticks=placed)


def _ticked(k: int, positions: list[int]) -> bool:
    longest = positions[-1]
    if k == 1 or longest <= _EVERY_TICK_UP_TO:
        return True
    if longest < 1000:
        step = 5 if longest <= 50 else 10 if longest <= 100 else 50
        return k % step == 0 and (k <= 100 or k in (500, 1000))
    # Beyond a million the long labels would touch.
    return k in (100, 1000, 10_000, 1_000_000) or (k == 100_000 and longest < 1_000_000)
