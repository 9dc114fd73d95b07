"""The facts that only the user can state in a report. None changes a result."""

from collections.abc import Sequence

from metrics_core.study import settings
from metrics_core.study.settings import Setting

Statement = Setting[str | None]

TITLE = settings.text("title")
AUTHOR = settings.text("author")
MODEL_NAME = settings.text("model_name")
POPULATION = settings.text("population")
PERIOD = settings.text("period")
ONE_ROW = settings.text("one_row")
EXCLUDED = settings.text("excluded")
NOT_FOR = settings.text("not_for")


def statements(own: Sequence[Statement]) -> tuple[Statement, ...]:
    """The statements of every report, together with a task's `own`."""
    return (TITLE, AUTHOR, MODEL_NAME, POPULATION, PERIOD, ONE_ROW, EXCLUDED, *own, NOT_FOR)
