"""Cuts a numeric column into bands, which then serve as groups (rule 28)."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, compress, pairwise
from operator import eq
from unicodedata import normalize

from metrics_core.formula.numbers import full_text
from metrics_core.numerics.quantiles import Ordered
from metrics_core.problems import Message
from metrics_core.reading import Classes, Numbers
from metrics_core.reading.values.cells import any_number
from metrics_core.study.settings import Setting

# A larger number that stands alone is an edge, as 65 is for age.
MOST_EQUAL_BANDS = 10
_MOST_EDGES = 100

# A number of bands, or the edges between them.
Bands = int | tuple[float, ...]


def _bands(given: str) -> Bands:
    """
    >>> [_bands(text) for text in ("4", "65", "4,", "60，40")]
    [4, (65.0,), (4.0,), (40.0, 60.0)]
    """
    text = normalize("NFKC", given).strip()
    if text.isdecimal() and 2 <= int(text) <= MOST_EQUAL_BANDS:
        return int(text)
    typed = [any_number(edge) for edge in re.findall(r"[^,;、\s]+", text)]
    edges = [edge for edge in typed if edge is not None]
    if not 0 < len(edges) == len(typed) <= _MOST_EDGES:
        raise ValueError(given)
    return tuple(sorted(set(edges)))


_EXPECTED = Message("expected.bands", most=MOST_EQUAL_BANDS, edges=_MOST_EDGES)
GROUP_BANDS = Setting[Bands | None]("group_bands", _bands, None, _EXPECTED).for_data()


def banded(column: Numbers, bands: Bands, counts: Sequence[float] | None) -> Classes:
    """Each row's band. A band holds its lower edge, and a line stands for `counts` rows."""
    edges = _equal_edges(column.values, bands, counts) if isinstance(bands, int) else bands
    names = _names(edges)
    codes, gaps = bytearray(map(partial(bisect_right, edges), column.values)), column.missing
    for row in (*gaps, *column.invalid):
        codes[row] = len(names)
    return Classes(column.column, gaps, column.invalid, column.expected, names, bytes(codes))


def _equal_edges(
    values: Sequence[float], bands: int, counts: Sequence[float] | None
) -> Sequence[float]:
    """Values of the column that cut it as evenly as its ties allow."""
    known = list(map(eq, values, values))
    if counts is not None:
        known = [is_known and count > 0 for is_known, count in zip(known, counts, strict=True)]
    ordered = Ordered.of(list(compress(values, known)), counts and list(compress(counts, known)))
    rising, weights = ordered.values, ordered.weights
    if not rising:
        return ()
    before = range(len(rising) + 1) if weights is None else list(accumulate(weights, initial=0))

    def nearest(rows: float) -> int:
        tied = rising[bisect_right(before, rows) - 1]
        ends = bisect_left(rising, tied), bisect_right(rising, tied)
        inside = (place for place in ends if 0 < place < len(rising))
        return min(inside, key=lambda place: abs(before[place] - rows), default=0)

    places = {nearest(before[-1] * band / bands) for band in range(1, bands)}
    return [rising[place] for place in sorted(places) if place]


def _names(edges: Sequence[float]) -> tuple[str, ...]:
    texts = list(map(full_text, edges))
    if not texts:
        return ("(-∞, ∞)",)
    return f"< {texts[0]}", *(f"[{low}, {high})" for low, high in pairwise(texts)), f"≥ {texts[-1]}"
