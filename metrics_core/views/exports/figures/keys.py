"""Gathers what the page says around a figure, in its caption and its keys, into one legend."""

from collections.abc import Sequence

from metrics_core.views.components import Figure, Key
from metrics_core.views.exports.figures.legend import LegendEntry, PrintedLegend
from metrics_core.views.exports.figures.series import Series
from metrics_core.views.exports.options import Texts
from metrics_core.views.exports.typography import has_interval, journal_heading, journal_numbers
from metrics_core.views.translator import Translator


def overlay_keys(figure: Figure) -> list[Key]:
    """The keys that explain only the overlay, such as the dot at the threshold."""
    if figure.overlay is None:
        return []
    drawn = {_kind(mark.style) for drawing in figure.drawings for mark in drawing.marks}
    overlaid = {_kind(mark.style) for mark in figure.overlay.marks}
    others = (key for key in _keys(figure) if _kind(key.style) not in drawn)
    return [key for key in others if key.shape == "dot" or _kind(key.style) in overlaid]


def gathered_legend(
    figure: Figure, texts: Texts, t: Translator, *, is_black: bool, has_overlay: bool
) -> tuple[PrintedLegend, Series]:
    overlaid, caption = overlay_keys(figure), figure.caption
    keys = [key for key in _keys(figure) if key not in overlaid]
    heading = "" if caption.value else journal_heading(caption.aside, t)
    if caption.value:
        is_of_curve = not keys and any(mark.style == "curve" for mark in figure.drawings[0].marks)
        result = Key("curve", caption.aside, "line" if is_of_curve else "none")
        keys.insert(0, result._replace(value=f"= {caption.value}"))
    if metric := _shared_metric(keys):
        keys = [key._replace(value=key.value.removeprefix(metric)) for key in keys]
        bounded = heading and any(has_interval(key.value) for key in keys)
        heading = f"{metric} ({heading})" if bounded else metric
    series = Series(keys, is_black=is_black)
    entries = [
        LegendEntry(series.sample(key), texts("name", key.text), journal_numbers(key.value, t))
        for key in keys
    ]
    for key in overlaid if has_overlay else ():
        entries.append(LegendEntry(series.sample(key), texts("name", key.text), key.value))
    shown = [entry for entry in entries if entry.name or entry.value]
    return PrintedLegend(shown, texts("heading", heading)), series


def _keys(figure: Figure) -> list[Key]:
    return [*(key for key in figure.legend if not key.of_slider), *figure.file_legend]


def _shared_metric(keys: Sequence[Key]) -> str:
    """The word that several values all start with, such as "AUC", which is then said once."""
    words = [key.value.split()[0] for key in keys if key.value]
    return words[0] if len(words) > 1 and len(set(words)) == 1 and words[0].isalpha() else ""


def _kind(style: str) -> str:
    return style.partition(" ")[0]
