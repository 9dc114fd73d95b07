"""The k×k matrix and the most confused pairs as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from metrics_core.formula.numbers import count_text
from metrics_core.numerics.sums import total
from metrics_core.views.text_width import aligned
from metrics_core.views.translator import Translator

# With more classes than this, a matrix is too wide to show whole.
SHOWN_IN_FULL = 50


def matrix_blocks(facts: Mapping[str, Any], t: Translator) -> Iterator[str]:
    if (names := facts.get("class_names")) is None:
        return
    if len(names) > SHOWN_IN_FULL:
        yield t("multiclass.too_wide", classes=len(names))
    else:
        yield _table(names, facts["matrix"], t)
        if "raw_matrix" in facts:
            yield t("matrix.raw_title") + "\n" + _table(names, facts["raw_matrix"], t)
    if pairs := facts["most_confused"]:
        rows = [[f"  {p['truth']} → {p['predicted']}", count_text(p["count"])] for p in pairs]
        yield t("multiclass.confused.text") + "\n" + aligned(rows)


def _table(names: Sequence[str], rows: Sequence[Sequence[float]], t: Translator) -> str:
    sums = list(map(total, zip(*rows, strict=True)))
    labels = [*names, t("matrix.total")]
    body = [
        [label, *map(count_text, [*row, total(row)])]
        for label, row in zip(labels, [*rows, sums], strict=True)
    ]
    return aligned([[t("multiclass.corner"), *labels], *body])
