"""A task's whole page: its own regions and tabs, and those that every calculator has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from metrics_core.inference.options import INTERVALS
from metrics_core.problems import Refusal
from metrics_core.study import Study
from metrics_core.views.components import Card, Content
from metrics_core.views.components.rows_link import ROWS_SETTINGS
from metrics_core.views.page.layout import GROUP_PAGE, GROUP_SEARCH, Page, Tab
from metrics_core.views.page.reading import COLUMNS_VIEW, VIEW_SETTINGS, columns_summary
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator


@cache
def calculator_page(task: Task) -> Page:
    """The task's page with the shared tabs, each imported only when it is first shown."""

    def compare() -> Tab:
        from metrics_core.views.evidence.tabs import compare_tab

        return compare_tab(task)

    def groups() -> Tab:
        from metrics_core.views.evidence.tabs import groups_tab

        return groups_tab(task)

    def rows() -> Tab:
        from metrics_core.views.rows.tab import rows_tab

        return rows_tab(task)

    def report() -> Tab:
        from metrics_core.views.report.tab import report_tab

        return report_tab(task)

    def other_tools(study: Study, t: Translator) -> Content:
        from metrics_core.views.page.other_tools import panel

        return panel(task.in_use(study).evidence().other_tools(study), t)

    def with_intervals(study: Study, t: Translator, cards: Sequence[Card]) -> Sequence[Card]:
        if not study[INTERVALS] or not cards:
            return cards
        from metrics_core.views.evidence.cells import CellWriter

        return CellWriter(study, t).on_cards(task.in_use(study).evaluator(), cards)

    def summary(study: Study, t: Translator) -> Content:
        assert page.reading is not None
        return columns_summary(study, t, page.reading(study, t), task.settings)

    def columns_view(study: Study, t: Translator, refusal: Refusal | None) -> Mapping[str, Content]:
        if refusal is None and not study[COLUMNS_VIEW]:
            return {}
        from metrics_core.views.page.columns.view import columns_view

        return columns_view(task, study, t, refusal)

    page = task.page()
    tabs = {**page.tabs, "compare": compare, "groups": groups, "rows": rows, "report": report}
    return replace(
        page,
        tabs=tabs,
        inputs={**page.inputs, "columns-used": summary},
        columns_view=columns_view,
        of_data=(*page.of_data, *ROWS_SETTINGS, GROUP_SEARCH, GROUP_PAGE, *VIEW_SETTINGS),
        other_tools=other_tools,
        with_intervals=with_intervals,
    )
