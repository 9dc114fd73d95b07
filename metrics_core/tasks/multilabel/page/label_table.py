"""The table of every label's metrics and counts, with the averages at its foot."""

import math

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS
from metrics_core.metrics.multiclass.definitions import AVERAGED
from metrics_core.metrics.multiclass.matrix import ClassCounts, rounded
from metrics_core.metrics.multilabel.definitions import AVERAGING, SUPPORT
from metrics_core.study import Study, settings
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.sample import has_scores
from metrics_core.views.components import Box, Button, Caption, Content, Remark, field
from metrics_core.views.components.result_cells import value_cell
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

LABEL_ORDER = settings.choice(
    "label_order", ("name", "support", "precision", "recall", "f1"), "name"
)
FOCUS_LABEL = settings.text("focus_label").for_data()
EVERY_LABEL = settings.flag("every_label")
_LISTED = 50
# With fewer labels than this, the eye finds the worst without sorting.
_WORTH_SORTING = 6


def chosen_label(study: Study) -> str | None:
    """The chosen label, or the first if none is chosen or that one is gone."""
    names, chosen = results.label_names(study), study[FOCUS_LABEL]
    return chosen if chosen in names else next(iter(names), None)


def label_table(study: Study, t: Translator, most: int | None, chosen: str | None = None) -> Table:
    """The first `most` labels. With a `chosen` one, each name is a button that chooses it."""
    per_label, counts = results.per_label(study), results.by_label(study)
    metrics = [*AVERAGED, *OVER_ALL_THRESHOLDS * has_scores(study)]
    names = _in_order(study)[:most]

    def heading(name: str) -> Cell:
        pressed = {"aria-pressed": str(name == chosen).lower()}
        button = Button(name, {FOCUS_LABEL.name: name}, pressed, link=True)
        return Cell(name, content=button) if chosen else Cell(name)

    body = [
        [
            heading(name),
            *(value_cell(one, t) for one in per_label[name] if one.metric is not SUPPORT),
            *_sizes(counts[name]),
        ]
        for name in names
    ]
    by_key = {one.metric.key: one for one in (*results.averages(study), *results.of_scores(study))}
    foot = [
        [
            Cell(t(f"multilabel.way.{way}")),
            *(value_cell(by_key.get(f"{way}_{metric.key}"), t) for metric in metrics),
            *(_sizes(results.counts(study).pooled) if way == "micro" else cells(*[""] * 4)),
        ]
        for way in AVERAGING
    ]
    headings = [metric_name(metric, t) for metric in (*metrics, SUPPORT)]
    head = cells(t("part.labels"), *headings, "TP", "FP", "FN")
    marked = {at: {"class": "chosen"} for at, name in enumerate(names) if name == chosen}
    return Table(t("multilabel.heading.labels"), [head], body, foot, row_attributes=marked)


def label_section(study: Study, t: Translator) -> Content:
    table = label_table(study, t, None if study[EVERY_LABEL] else _LISTED, chosen_label(study))
    labels, hint = len(results.label_names(study)), t("multilabel.choose")
    controls = [field(study, t, LABEL_ORDER)] * (labels >= _WORTH_SORTING)
    controls += [field(study, t, EVERY_LABEL)] * (labels > _LISTED)
    if len(table.body) < labels:
        hint = t.paragraph([t("multilabel.listed", listed=len(table.body), labels=labels), hint])
    caption = Caption(table.title, controls=Box("controls", controls))
    return [caption, Box("class-table", table), Remark(hint, "hint")]


def _sizes(counts: ClassCounts) -> list[Cell]:
    return [Cell(count_text(rounded(size))) for size in (counts.support, *counts[:3])]


def _in_order(study: Study) -> list[str]:
    """The commonest labels first, or the worst; an undefined value is the worst of all."""
    key, per_label = study[LABEL_ORDER], results.per_label(study)

    def rank(name: str) -> float:
        value = next((one.number for one in per_label[name] if one.metric.key == key), 0)
        return -math.inf if value is None else value

    return sorted(per_label, key=rank, reverse=key == SUPPORT.key)
