"""The `Task`, through which shared code reaches everything that is particular to one calculator."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from metrics_core.study import Study
from metrics_core.study.columns import ColumnRoles
from metrics_core.study.columns_used import columns_used
from metrics_core.study.settings import Setting, text
from metrics_core.study.wording import WORDING
from metrics_core.views.formats.text_layout import TextLayout

if TYPE_CHECKING:
    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.inference.summary import Summary
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister


@dataclass(frozen=True, eq=False)
class Task:
    """One kind of evaluation: a command, a Python function, and a page at `path`.

    Its five larger parts are functions that import them, so that a page loads only what it shows.
    """

    name: str
    calculator: str
    path: str
    settings: tuple[Setting[Any], ...]
    evaluator: Callable[[], Evaluator]
    page: Callable[[], Page]
    evidence: Callable[[], Evidence]
    rows: Callable[[], Lister]
    outline: Callable[[], Outline]
    text: TextLayout
    # Settings that change results but have no option, since only the page sets them.
    unlisted: tuple[Setting[Any], ...] = ()
    # What its report asks the user, beyond what every report asks.
    statements: tuple[Setting[str | None], ...] = ()
    # The columns of each file that the command can write, by its option, such as `--table`.
    table_files: Mapping[str, Callable[[Study], Mapping[str, Sequence[object]]]] = field(
        default_factory=dict
    )
    # Other tasks on the same page. Each is in use while the page has its `implied` settings.
    variants: tuple[Task, ...] = ()
    implied: Mapping[str, str] = field(default_factory=dict)
    reads_table: bool = True
    # Settings that every study of this task has, and that the user does not choose.
    fixed: Mapping[str, str] = field(default_factory=dict)

    def in_use(self, study: Study) -> Task:
        """This task, or the variant of it that the page has been switched to."""
        for variant in self.variants:
            if all(study[text(name)] == value for name, value in variant.implied.items()):
                return variant
        return self

    def summarise(self, study: Study) -> Summary:
        """Computes all that the settings ask for. A mistyped one is refused even if unused."""
        counted = study.dataset.counted
        return counted.summary(self._summary, study) if counted else self._summary(study)

    def _summary(self, study: Study) -> Summary:
        from metrics_core.inference.complete import complete_summary

        for setting in (*self.settings, *self.unlisted, WORDING):
            setting.read(study.raw(setting))
        summary = complete_summary(study, self.evaluator())
        notes = [*study.dataset.notes, *summary.notes]
        return replace(summary, columns=self.columns_used(study), notes=notes)

    def columns_used(self, study: Study) -> ColumnRoles:
        return columns_used(study, self.settings, self.evaluator().column_roles(study))


# Every task by its name, as the registry in `tasks` has them.
Tasks = Mapping[str, Callable[[], Task]]
