"""The keywords that say which class a model's output stands for."""

import csv
import io
from collections.abc import Iterable, Mapping, Set
from typing import Any

from metrics_core.reading.values.pairing import pairs_text


def class_settings(
    pairs: Mapping[Any, Any] | str | None, positions: Iterable[Any] | str | None
) -> dict[str, str | None]:
    """`pair_classes` and `vector_classes` as they are typed in a terminal."""
    if positions is not None and not isinstance(positions, str):
        positions = ",".join(map(str, positions))
    return {
        "pair_classes": pairs_text(pairs) if isinstance(pairs, Mapping) else pairs,
        "vector_classes": positions,
    }


def order_text(order: Iterable[Any] | str | None) -> str | None:
    """`order` as it is typed in a terminal, where a name with a comma stands in quotes."""
    if order is None or isinstance(order, str):
        return order
    if isinstance(order, Set):
        raise TypeError("order needs a list, since a set has no order")
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(order)
    return text.getvalue()
