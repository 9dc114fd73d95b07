"""The table of every class's counts and metrics, with the averages at its foot."""

import math
from collections.abc import Sequence

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import count_text
from metrics_core.metrics.multiclass.definitions import AVERAGING, SUPPORT
from metrics_core.metrics.multiclass.matrix import ClassCounts, rounded
from metrics_core.study import Study, settings
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page.menus import FOCUS_CLASS, chosen_class
from metrics_core.views.components import Box, Button, Caption, Content, Remark, field
from metrics_core.views.components.result_cells import value_cell
from metrics_core.views.components.table import Cell, Row, Table, cells
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

_ORDERS = ("name", "support", "precision", "recall", "f1")
CLASS_ORDER = settings.choice("class_order", _ORDERS, "name")
EVERY_CLASS = settings.flag("every_class")
_LISTED = 50


def class_table(study: Study, t: Translator) -> Table:
    matrix = results.matrix(study)
    raw = results.raw_matrix(study)
    per_class = results.per_class(study)
    metrics = [r.metric for r in per_class[matrix.names[0]] if r.metric is not SUPPORT]

    def line(
        name: Cell, values: Sequence[Result | None], counts: ClassCounts | None, rows: float | None
    ) -> Row:
        sizes = [""] * 4
        if counts:
            sizes = [count_text(rounded(size)) for size in (counts.support, *counts[:3])]
        support = Cell(sizes[0], "" if rows is None else t("read_as.rows", count=rows))
        return [name, *(value_cell(result, t) for result in values), support, *cells(*sizes[1:])]

    def choosing(name: str) -> Cell:
        pressed = {"aria-pressed": str(name == chosen_class(study)).lower()}
        return Cell(name, content=Button(name, {FOCUS_CLASS.name: name}, pressed, link=True))

    lines = [
        line(
            choosing(matrix.names[index]),
            [result for result in per_class[matrix.names[index]] if result.metric is not SUPPORT],
            matrix.classes[index],
            int(raw.classes[index].support) if raw else None,
        )
        for index in _in_order(study)[: None if study[EVERY_CLASS] else _LISTED]
    ]
    averaged = [*results.averages(study).results, *results.of_probabilities(study).results]
    by_key = {result.metric.key: result for result in averaged}
    foot = [
        line(
            Cell(t(f"multiclass.way.{way}")),
            [by_key.get(f"{way}_{metric.key}") for metric in metrics],
            matrix.pooled if way == "micro" else None,
            int(raw.pooled.support) if raw and way == "micro" else None,
        )
        for way in AVERAGING
    ]
    names = [metric_name(metric, t) for metric in (*metrics, SUPPORT)]
    head = cells(t("part.classes"), *names, "TP", "FP", "FN")
    chosen = {
        at: {"class": "chosen"}
        for at, row in enumerate(lines)
        if row[0].text == chosen_class(study)
    }
    return Table(t("multiclass.heading.classes"), [head], lines, foot, row_attributes=chosen)


def class_section(study: Study, t: Translator) -> Content:
    table, classes = class_table(study, t), len(results.matrix(study).names)
    controls = [
        field(study, t, CLASS_ORDER),
        field(study, t, EVERY_CLASS) if classes > _LISTED else "",
    ]
    hint = t("multiclass.choose")
    if len(table.body) < classes:
        hint = f"{t('multiclass.listed', listed=len(table.body), classes=classes)} {hint}"
    caption = Caption(table.title, controls=Box("controls", controls))
    return [caption, Box("class-table", table), Remark(hint, "hint")]


def _in_order(study: Study) -> list[int]:
    """The largest classes first, or the worst; an undefined value is the worst of all."""
    key, per_class = study[CLASS_ORDER], list(results.per_class(study).values())

    def rank(index: int) -> float:
        value = next((r.value for r in per_class[index] if r.metric.key == key), 0)
        return -math.inf if isinstance(value, Undefined) else value

    return sorted(range(len(per_class)), key=rank, reverse=key == SUPPORT.key)
