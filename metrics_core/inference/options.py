"""The settings of the evidence. A task imports only this until it is summarised."""

from collections.abc import Callable
from typing import Any

from metrics_core.inference.summary import Summary
from metrics_core.study import Study, settings
from metrics_core.study.facets import BASELINE_COLUMN, GROUP
from metrics_core.study.settings import Setting

DEFAULT_LEVEL, DEFAULT_RESAMPLES, DEFAULT_SEED = 0.95, 2000, 0
_MOST_ROWS = 10**9

INTERVALS = settings.flag("intervals")
LEVEL = settings.number("level", DEFAULT_LEVEL, lambda level: 0 < level < 1, "expected.level")
RESAMPLES = settings.whole_number("resamples", DEFAULT_RESAMPLES, least=2, most=1_000_000)
SEED = settings.whole_number("seed", DEFAULT_SEED)
BLOCK = settings.whole_number("block", None, least=1, most=_MOST_ROWS).for_data()
PLANNED = settings.flag("planned").for_data()

BASELINES = settings.flag("baselines")
BASELINE_PREVALENCE = settings.number(
    "baseline_prevalence", None, lambda share: 0 <= share <= 1, "expected.limit_share"
).for_data()
BASELINE_CLASS = settings.text("baseline_class").for_data()
BASELINE_MEAN = settings.number("baseline_mean", None).for_data()
BASELINE_MEDIAN = settings.number("baseline_median", None).for_data()
SEASON = settings.whole_number("season", None, least=1, most=_MOST_ROWS).for_data()
WINDOW = settings.whole_number("window", None, least=1, most=_MOST_ROWS).for_data()

OF_COUNTS: tuple[Setting[Any], ...] = (INTERVALS, LEVEL, RESAMPLES, SEED, BASELINES)
OF_TABLES: tuple[Setting[Any], ...] = (*OF_COUNTS, BASELINE_COLUMN, BLOCK, GROUP, PLANNED)
OF_FORECASTS: tuple[Setting[Any], ...] = (BASELINE_MEAN, BASELINE_MEDIAN, SEASON, WINDOW)


def with_evidence(task: str, plain: Callable[[Study], Summary]) -> Callable[[Study], Summary]:
    """`plain` summarises one model. The result adds all the evidence that the settings ask for."""

    def summarise(study: Study) -> Summary:
        from metrics_core.inference import complete

        return complete.summarise(study, task, plain)

    return summarise
