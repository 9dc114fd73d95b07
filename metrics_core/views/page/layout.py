"""The layout of a page: named regions, each a function of the study."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from metrics_core.formula.numbers import full_text
from metrics_core.problems import Refusal
from metrics_core.study import Study, settings
from metrics_core.study.settings import RawSettings, Setting
from metrics_core.views.components import Card, Content, Drawing, Figure, Key
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.reading import ColumnSetup, Reading
from metrics_core.views.page.stage import Stage
from metrics_core.views.translator import Translator

OPEN_TAB = settings.text("tab")
# The user has stopped the jobs, and the page says so in place of "computing".
PAUSED = settings.flag("paused")
# The page drops these with their table, also before the Groups tab has been imported.
GROUP_SEARCH = settings.text("group_search").for_data()
PERIOD_PAGE = settings.whole_number("period_page", 1, least=1).for_data()
GROUP_PAGE = settings.whole_number("group_page", 1, least=1).for_data()

Region = Callable[[Study, Translator], Content]
Regions = Mapping[str, Region]
ColumnsView = Callable[[Study, Translator, Refusal | None], Mapping[str, Content]]
WithIntervals = Callable[[Study, Translator, Sequence[Card]], Sequence[Card]]


@dataclass(frozen=True, eq=False)
class Layered:
    """A region whose figure has an overlay that moves with a setting, such as the threshold.

    The page draws the overlay in a region of its own, so that a step of the slider leaves the
    figure alone. The overlay is asked for only where there is a figure. `file_legend` explains it
    in an exported file.
    """

    figure: Region
    overlay: Callable[[Study, Translator], Drawing]
    file_legend: Callable[[Study, Translator], Sequence[Key]]

    def __call__(self, study: Study, t: Translator) -> Content:
        figure = self.figure(study, t)
        if not isinstance(figure, Figure):
            return figure
        return figure._replace(
            overlay=self.overlay(study, t), file_legend=self.file_legend(study, t)
        )


class Export(NamedTuple):
    """A file for the user."""

    name: str
    type: str
    text: str


class Tab(NamedTuple):
    """A tab's regions. Its `inputs` are drawn even while the table is refused.

    If it has a `problem` region, a refusal is shown there and leaves the rest of the page standing.
    """

    regions: Regions
    inputs: Mapping[str, Region] = {}
    exports: Mapping[str, Callable[[Study, Translator], Export]] = {}
    problem: str = ""


class Slider(NamedTuple):
    """A page's slider, which steps its `setting` through the values in `positions`."""

    setting: Setting[Any]
    positions: Callable[[Study], Sequence[float]]

    def value_at(self, study: Study, share: float) -> str:
        """The setting's text this far along the slider, from 0 to 1."""
        values = self.positions(study)
        return full_text(values[round(share * (len(values) - 1))]) if values else ""


class LessonChart(NamedTuple):
    """A region that a lesson can show, in a box of that `style` and above a `legend` region."""

    region: str
    style: str = ""
    tab: str = ""
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Page:
    """The regions that all tabs share, and the tabs, each imported when it is opened."""

    regions: Regions
    inputs: Regions = field(default_factory=dict)
    tabs: Mapping[str, Callable[[], Tab]] = field(default_factory=dict)
    # None for a page that reads no table, such as a demonstration.
    reading: Callable[[Study, Translator], Reading] | None = None
    column_setup: Callable[[], ColumnSetup] | None = None
    slider: Slider | None = None
    # From the studies before and after a change of models, the settings that move with a column.
    follow_models: Callable[[Study, Study], RawSettings] | None = None
    lesson_charts: Mapping[str, LessonChart] = field(default_factory=dict)
    stage: Stage | None = None
    # Settings of the page alone that name something in the table, and so are dropped with it.
    of_data: tuple[Setting[Any], ...] = ()
    # The lesson that a card links to, by its metric's key. A demonstration's cards have none.
    lesson_of: Callable[[str], str] | None = None

    # `calculator_page` adds these, which are the same for every task.
    # The regions of the Columns view, if it is asked for or the refusal needs it.
    columns_view: ColumnsView = lambda *_: {}
    other_tools: Region | None = None
    with_intervals: WithIntervals = lambda study, t, cards: cards

    def printer(self, study: Study, t: Translator) -> HtmlPrinter:
        return HtmlPrinter(
            t, bound=partial(self.with_intervals, study, t), lesson_of=self.lesson_of
        )

    def open_tab(self, study: Study) -> Tab:
        load = self.tabs.get(study[OPEN_TAB] or "") or next(iter(self.tabs.values()), None)
        return load() if load else Tab({})
