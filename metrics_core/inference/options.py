"""The settings of intervals, baselines and groups."""

from typing import Any

from metrics_core.study import Study, settings
from metrics_core.study.bands import GROUP_BANDS
from metrics_core.study.facets import BASELINE_COLUMN, COMMON_ROWS, FOLD, GROUP
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import TIMING

_MOST_ROWS = 10**9

INTERVALS = settings.flag("intervals")
LEVEL = settings.number("level", 0.95, lambda level: 0 < level < 1, "expected.level")
RESAMPLES = settings.whole_number("resamples", 2000, least=2, most=1_000_000)
SEED = settings.whole_number("seed", 0)
PROPORTIONS = settings.choice("proportions", ("wilson", "exact"), "wilson")
INTERVAL_METHOD = settings.choice("interval_method", ("auto", "bootstrap"), "auto")
BLOCK = settings.whole_number("block", None, least=1, most=_MOST_ROWS).for_data()
PLANNED = settings.flag("planned").for_data()
ALL_PAIRS = settings.flag("all_pairs")

BASELINES = settings.flag("baselines")
BASELINE_PREVALENCE = settings.number(
    "baseline_prevalence", None, lambda share: 0 <= share <= 1, "expected.limit_share"
).for_data()
BASELINE_CLASS = settings.text("baseline_class").for_data()
BASELINE_MEAN = settings.number("baseline_mean", None).for_data()
BASELINE_MEDIAN = settings.number("baseline_median", None).for_data()
SEASON = settings.whole_number("season", None, least=1, most=_MOST_ROWS).for_data()
WINDOW = settings.whole_number("window", None, least=1, most=_MOST_ROWS).for_data()

OF_RESAMPLING: tuple[Setting[Any], ...] = (LEVEL, RESAMPLES, SEED)
OF_INTERVALS: tuple[Setting[Any], ...] = (LEVEL, PROPORTIONS, INTERVAL_METHOD, RESAMPLES, SEED)
OF_COUNTS: tuple[Setting[Any], ...] = (INTERVALS, *OF_INTERVALS, BASELINES)
OF_TABLES: tuple[Setting[Any], ...] = (
    *(*OF_COUNTS, BASELINE_COLUMN, BLOCK),
    *(GROUP, GROUP_BANDS, PLANNED),
    *(ALL_PAIRS, COMMON_ROWS, FOLD),
    *TIMING,
)
OF_FORECASTS: tuple[Setting[Any], ...] = (BASELINE_MEAN, BASELINE_MEDIAN, SEASON, WINDOW)


def wants_bootstrap(study: Study) -> bool:
    """A seed or a number of resamples asks for the bootstrap, even at its default value."""
    typed = ("".join(study.raw(setting) or "").strip() for setting in (RESAMPLES, SEED))
    return study[INTERVAL_METHOD] == "bootstrap" or any(typed)


def wants_baselines(study: Study) -> bool:
    """Any setting of a baseline asks for the baselines."""
    asking: list[Setting[Any]] = [BASELINES, BASELINE_COLUMN, BASELINE_PREVALENCE, BASELINE_CLASS]
    return any(study[setting] is not setting.default for setting in (*asking, *OF_FORECASTS))
