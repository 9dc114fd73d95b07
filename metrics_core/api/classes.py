"""The keywords that say which class a model's output stands for."""

from collections.abc import Iterable, Mapping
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
