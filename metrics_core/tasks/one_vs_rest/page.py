"""The table of every class, and the chosen class's matrix, curves and cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from metrics_core.formula import Metric, Result
from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.curves import Point
from metrics_core.metrics.multiclass.matrix import ClassCounts, pooled, rounded
from metrics_core.study import Study, settings
from metrics_core.study.settings import Setting
from metrics_core.tasks.one_vs_rest.results import ClassResults, in_order
from metrics_core.views.components import Card, Cards, Field, Figure, curves, field
from metrics_core.views.components.content import Box, Button, Caption, Content, Remark, fragment
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.components.result_cells import value_cell
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.page.metrics_view import in_chosen_view
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

_LISTED = 50
# With fewer classes than this, the eye finds the worst without sorting.
_WORTH_SORTING = 6


def order_setting(name: str) -> Setting[str]:
    return settings.choice(name, ("name", "support", "precision", "recall", "f1"), "name")


def pooled_cards(results: Iterable[Result]) -> Cards:
    """Cards whose counts are summed over the classes, and so light no cell of the chosen one."""
    return Cards([Card(result, lights=False) for result in results], bounded=True)


@dataclass(frozen=True, eq=False)
class ClassViews:
    """One calculator's views of its classes. `noun` and `plural` are parts of its messages' keys.

    `averages` gives the results at the foot of the table, which has a row for each of the `ways`.
    `curve` is None for a class without scores. `has_rows` says whether cells can link to rows.
    """

    calculator: str
    noun: str
    plural: str
    focus: Setting[str | None]
    order: Setting[str]
    list_all: Setting[bool]
    classes: Callable[[Study], Mapping[str, ClassResults]]
    ways: Sequence[str]
    averages: Callable[[Study], Iterable[Result]]
    curve: Callable[[Study, str], list[Point] | None]
    has_rows: Callable[[Study], bool] = lambda _: True
    further_cards: Sequence[Metric] = ()

    def table(self, study: Study, t: Translator, most: int | None, *, links: bool = False) -> Table:
        """The first `most` classes. With `links`, each name is a button that chooses its class."""
        classes = self.classes(study)
        names = in_order(classes, study[self.order])[:most]
        chosen = self.chosen(study) if links else None
        listed = [one.metric for name in names[:1] for one in classes[name].results]
        metrics = [metric for metric in listed if metric.key != "support"]

        def row(name: str) -> list[Cell]:
            own, pressed = classes[name], {"aria-pressed": str(name == chosen).lower()}
            button = Button(name, {self.focus.name: name}, pressed, link=True)
            values = (value_cell(one, t) for one in own.results if one.metric.key != "support")
            heading = Cell(name, content=button) if links else Cell(name)
            return [heading, *values, *_count_cells(own.counts, own.raw_counts, t)]

        raw = [own.raw_counts for own in classes.values() if own.raw_counts]
        totals = pooled(own.counts for own in classes.values()), pooled(raw) if raw else None
        averages = {one.metric.key: one for one in self.averages(study)}
        foot = [
            [
                Cell(t(f"{self.calculator}.way.{way}")),
                *(value_cell(averages.get(f"{way}_{metric.key}"), t) for metric in metrics),
                *(_count_cells(*totals, t) if way == "micro" else cells(*[""] * 4)),
            ]
            for way in self.ways
        ]
        headings = [*(metric_name(metric, t) for metric in metrics), t("metric.support.name")]
        head = cells(t(f"part.{self.plural}"), *headings, "TP", "FP", "FN")
        marked = {at: {"class": "chosen"} for at, name in enumerate(names) if name == chosen}
        title = t(f"{self.calculator}.heading.{self.plural}")
        return Table(title, [head], list(map(row, names)), foot, row_attributes=marked)

    def table_section(self, study: Study, t: Translator) -> Content:
        table = self.table(study, t, None if study[self.list_all] else _LISTED, links=True)
        count, hints = len(self.classes(study)), [t(f"{self.calculator}.choose")]
        controls = [field(study, t, self.order)] * (count >= _WORTH_SORTING)
        controls += [field(study, t, self.list_all)] * (count > _LISTED)
        if len(table.body) < count:
            hints.insert(0, t(f"{self.calculator}.listed", listed=len(table.body), total=count))
        caption = Caption(table.title, controls=Box("controls", controls))
        return [caption, Box("class-table", table), Remark(t.paragraph(hints), "hint")]

    def chosen(self, study: Study) -> str | None:
        """The chosen class, or the first if none is chosen or that one is gone."""
        classes, chosen = self.classes(study), study[self.focus]
        return chosen if chosen in classes else next(iter(classes), None)

    def chosen_section(self, study: Study, t: Translator) -> Content:
        """The chosen class against the rest: its 2×2 matrix, its curves and its cards."""
        if (name := self.chosen(study)) is None:
            return ""
        own = self.classes(study)[name]
        counts = own.counts.confusion()
        raw = own.raw_counts.confusion() if own.raw_counts else None
        *shares, support = own.of_counts
        further = (metric.of(own.counts.values()) for metric in self.further_cards)
        cards = Cards(list(map(Card, [*shares, *further, support, *own.areas])), sum(counts))
        title = t(f"{self.calculator}.heading.one_{self.noun}", name=name)
        figures = _figures(own, self.curve(study, name), title, t)
        hints = [t(f"{self.calculator}.one_{self.noun}", name=name)]
        hints += [t.optional(f"{self.calculator}.marker")] if figures else []
        rows_of = (self.noun, name) if self.has_rows(study) else ()
        return fragment(
            "one_class",
            caption=Caption(title, controls=Box("controls", self._menu(study, t, name))),
            hint=t.paragraph(hints),
            matrix=matrix_table(counts, t, raw, rows_of=rows_of),
            figures=figures,
            no_curves=t(f"{self.calculator}.no_curves"),
            cards=in_chosen_view(study, title, cards),
        )

    def _menu(self, study: Study, t: Translator, shown: str) -> Field:
        # The page may still hold a name that is gone, and the menu needs an entry with that value.
        value = study[self.focus] or shown
        options = [(value if name == shown else name, name) for name in self.classes(study)]
        return Field(self.focus.name, t(f"setting.{self.focus.name}.label"), "menu", value, options)


def _count_cells(counts: ClassCounts, raw: ClassCounts | None, t: Translator) -> list[Cell]:
    support, *others = (count_text(rounded(size)) for size in (counts.support, *counts[:3]))
    rows = t("read_as.rows", count=int(raw.support)) if raw else ""
    return [Cell(support, rows), *cells(*others)]


def _figures(
    own: ClassResults, curve: list[Point] | None, subject: str, t: Translator
) -> list[Figure]:
    if curve is None:
        return []
    (auc, ap), counts, roc = own.areas, own.counts.confusion(), curves.roc_chart(curve, t)
    marked = [
        (curves.roc_figure(roc, curve, auc, t), roc.marker(curves.roc_point(counts))),
        (curves.pr_figure(curve, ap, t), curves.pr_chart(t).marker(curves.pr_point(counts))),
    ]
    return [figure._replace(overlay=marker, subject=subject) for figure, marker in marked]
