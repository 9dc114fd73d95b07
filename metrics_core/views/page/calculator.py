"""A task's whole page: its own regions and tabs, and those that every calculator has."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from metrics_core.inference.options import INTERVALS
from metrics_core.study import Study
from metrics_core.views.components import Card, Content
from metrics_core.views.components.rows_link import ROWS_SETTINGS
from metrics_core.views.page.layout import GROUP_PAGE, GROUP_SEARCH, Page, Tab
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

    page = task.page()
    tabs = {**page.tabs, "compare": compare, "groups": groups, "rows": rows, "report": report}
    return replace(
        page,
        tabs=tabs,
        of_data=(*page.of_data, *ROWS_SETTINGS, GROUP_SEARCH, GROUP_PAGE),
        other_tools=other_tools,
        with_intervals=with_intervals,
    )
