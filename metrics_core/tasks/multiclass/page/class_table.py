"""The table of every class's counts and metrics, with the averages at its foot."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import count_text
from metrics_core.metrics.multiclass.definitions import SUPPORT, WAYS
from metrics_core.metrics.multiclass.matrix import ClassCounts, rounded
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page.focus import FOCUS_CLASS, chosen_class
from metrics_core.views.components.fields import field
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_ORDERS = ("name", "support", "precision", "recall", "f1")
CLASS_ORDER = settings.choice("class_order", _ORDERS, "name").for_page()
EVERY_CLASS = settings.flag("every_class").for_page()
_LISTED = 50


class _Line(NamedTuple):
    name: str
    values: Sequence[tuple[str, str]]
    counts: Sequence[str] = ()
    raw: str = ""


@derived
def class_table(study: Study, t: Translator) -> str:
    matrix, raw, found = results.matrix(study), results.raw_matrix(study), results.per_class(study)
    metrics = [r.metric for r in found[matrix.names[0]] if r.metric is not SUPPORT]

    def line(
        name: str, values: Sequence[Result | None], counts: ClassCounts | None, rows: float | None
    ) -> _Line:
        sizes = (counts.support, counts.tp, counts.fp, counts.fn) if counts else ()
        return _Line(
            name,
            [_value(result, t) for result in values],
            [count_text(rounded(size)) for size in sizes],
            "" if rows is None else t("read_as.rows", count=rows),
        )

    lines = [
        line(
            matrix.names[index],
            [result for result in found[matrix.names[index]] if result.metric is not SUPPORT],
            matrix.classes[index],
            int(raw.classes[index].support) if raw else None,
        )
        for index in _in_order(study)[: None if study[EVERY_CLASS] else _LISTED]
    ]
    averaged = [*results.averages(study).results, *results.of_probabilities(study).results]
    by_key = {result.metric.key: result for result in averaged}
    foot = [
        line(
            t(f"multiclass.way.{way}"),
            [by_key.get(f"{way}_{metric.key}") for metric in metrics],
            matrix.pooled if way == "micro" else None,
            int(raw.pooled.support) if raw and way == "micro" else None,
        )
        for way in WAYS
    ]
    controls = [field(study, t, CLASS_ORDER)]
    if len(matrix.names) > _LISTED:
        controls.append(field(study, t, EVERY_CLASS))
    return fragment(
        "multiclass/class_table",
        t,
        controls=controls,
        headings=[metric_name(metric, t) for metric in metrics],
        lines=lines,
        foot=foot,
        classes=len(matrix.names),
        chosen=chosen_class(study),
        setting=FOCUS_CLASS.name,
    )


def _value(result: Result | None, t: Translator) -> tuple[str, str]:
    """Its text, and the reason if it is undefined."""
    if result is None:
        return "", ""
    reason = t.say(result.value.cause) if isinstance(result.value, Undefined) else ""
    return value_text(result, t), reason


def _in_order(study: Study) -> list[int]:
    """The largest classes first, or the worst; an undefined value is the worst of all."""
    key, found = study[CLASS_ORDER], list(results.per_class(study).values())

    def rank(index: int) -> float:
        value = next((r.value for r in found[index] if r.metric.key == key), 0)
        return -math.inf if isinstance(value, Undefined) else value

    return sorted(range(len(found)), key=rank, reverse=key == SUPPORT.key)
