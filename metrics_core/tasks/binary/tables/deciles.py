"""The decile table, and the sentence that explains its first band."""

import math
from collections.abc import Callable, Iterator, Sequence

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, full_text, percent_text, result_text
from metrics_core.metrics.binary.deciles import BANDS, Band
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator


def _rate_text(rate: float) -> str:
    """A percentage, with a result's decimals where two would round it to nothing."""
    return result_text(100 * rate) + "%" if 0 < rate < 0.00005 else percent_text(rate)


_FORMATS: dict[str, Callable[[float], str]] = {
    **dict.fromkeys(("rows", "weight", "positives"), count_text),
    "rate": _rate_text,
    "lift": result_text,
    "cumulative_recall": percent_text,
    "cumulative_lift": result_text,
    "ks": result_text,
}
_FEWEST_DIGITS = 4


def decile_table(
    bands: Sequence[Band], ks: Result, gini: Result, t: Translator, *, private: bool = False
) -> Table:
    """A `private` table leaves out the bands' ends, which are the scores of single rows."""
    is_weighted = any(band.weight != band.rows for band in bands)
    keys = [key for key in _FORMATS if key != "weight" or is_weighted]

    def shown(band: Band, key: str) -> str:
        value = getattr(band, key)
        return t("undefined.word") if value is None else _FORMATS[key](value)

    head = cells(*(t(f"deciles.column.{key}") for key in ("band", *keys)))
    body = [cells(str(band.band), *(shown(band, key) for key in keys)) for band in bands]
    if not private:
        head.insert(1, Cell(t("deciles.column.scores")))
        for row, scores in zip(body, _score_ranges(bands, t), strict=True):
            row.insert(1, Cell(scores))
    notes = [t("deciles.overall", ks=value_text(ks, t), gini=value_text(gini, t))]
    if len(bands) < BANDS:
        notes.append(t("deciles.fewer", count=len(bands)))
    if is_weighted:
        notes.append(t("deciles.weighted"))
    widest = max(bands, key=lambda band: band.ks or 0)
    marked = {widest.band - 1: {"class": "widest"}} if widest.ks else {}
    return Table(t("deciles.title"), [head], body, row_attributes=marked, notes=notes)


def first_band_sentence(bands: Sequence[Band], t: Translator) -> str:
    """What the first band says, as a sentence. There is none without positives."""
    top = bands[0]
    if top.cumulative_recall is None or top.lift is None or len(bands) == 1:
        return ""
    return t(
        "deciles.reading",
        share=percent_text(top.weight / sum(band.weight for band in bands)),
        recall=percent_text(top.cumulative_recall),
        lift=result_text(top.lift, 2),
    )


def _score_ranges(bands: Sequence[Band], t: Translator) -> Iterator[str]:
    """Each band's ends, with as many digits as it takes to tell the bands apart."""
    # Rounding must not turn a score into a certain one either.
    apart = {0.0, 1.0, bands[0].first_score, *(band.threshold for band in bands)}
    digits = next(
        digits
        for digits in range(_FEWEST_DIGITS, 18)
        if len({_rounded(score, digits) for score in apart}) == len(apart)
    )
    for band in bands:
        ends = sorted(_rounded(end, digits) for end in (band.threshold, band.first_score))
        low, high = (full_text(end).replace("e-0", "e-") for end in ends)
        yield low if low == high else t("deciles.between", low=low, high=high)


def _rounded(score: float, digits: int) -> float:
    rounded = float(f"{score:.{digits}g}")
    return score if math.isinf(rounded) else rounded
