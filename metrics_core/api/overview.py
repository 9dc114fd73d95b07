"""A summary's main tables, for a notebook and for Markdown."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from metrics_core.inference.summary import Summary
from metrics_core.views.components import Table
from metrics_core.views.components.table import cells
from metrics_core.views.formats.evidence_tables import comparison_rows, member_rows, model_rows
from metrics_core.views.formats.summary_text import fact_lines, value_rows
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.translator import Translator


def input_line(summary: Summary, t: Translator) -> str:
    """The columns, the rows and facts such as the threshold, in one line."""
    # The floor of log loss is worth a reader's glance only if some row reached it.
    idle = () if summary.facts.get("floored_rows") else ("log_floor", "floored_rows")
    facts = {name: fact for name, fact in summary.facts.items() if name not in idle}
    return t("columns_used.between").join(fact_lines(replace(summary, facts=facts), t))


def models_table(summary: Summary, layout: TextLayout, t: Translator, name: str) -> Table:
    """A row for each model. If there is only one, its row is headed `name`."""
    if "models" in summary.parts:
        return _table(*model_rows(summary, layout, t))
    keys = [key for key in layout.columns if summary.result(key)]
    keys = keys or [result.metric.key for result in summary.results][: layout.most_columns]
    return _table(*member_rows(t("part.models"), {name: summary}, keys, len(keys), t))


def values_table(summary: Summary, t: Translator, keys: Sequence[str] = ()) -> Table:
    return _table(value_rows(summary, t, keys))


def groups_tables(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[Table]:
    if groups := summary.parts.get("groups"):
        yield _table(*member_rows(t("part.groups"), groups, layout.columns, layout.most_columns, t))


def difference_tables(summary: Summary, keys: Collection[str], t: Translator) -> Iterator[Table]:
    """The first model against each other one and each baseline, on the metrics in `keys`."""
    for part in (summary, *summary.parts.get("baselines", {}).values()):
        for comparison in part.comparisons:
            rows, remarks = comparison_rows(comparison, t, keys)
            first, second = comparison.titles
            if rows[1:]:
                yield _table(rows, remarks, t("evidence.against", first=first, second=second))


def _table(rows: Sequence[Sequence[str]], notes: Iterable[str] = (), title: str = "") -> Table:
    filled = [column for column in zip(*rows, strict=True) if any(column)]
    head, *body = (cells(*row) for row in zip(*filled, strict=True))
    return Table(title, [head], body, shows_title=bool(title), exportable=False, notes=list(notes))
