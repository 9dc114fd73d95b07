"""The settings of the binary calculator."""

import math
from dataclasses import replace
from typing import Any, NamedTuple
from unicodedata import normalize

from metrics_core.metrics.binary.confusion import DEFAULT_BETA, Confusion
from metrics_core.problems import Message
from metrics_core.reading.values.cells import any_number
from metrics_core.reading.values.currency import without_currency
from metrics_core.study import settings
from metrics_core.study.columns import COMPLEMENT
from metrics_core.study.settings import Setting

INPUT = settings.choice("input", ("table", "counts"), "table")
POSITIVE = settings.text("positive").for_data()
CONFIDENCE_IN = settings.role("confidence_in")
DETECTION_LIMITS = settings.choice(
    "detection_limits", ("order", "limit", "invalid"), "order"
).for_data()
CONVERSIONS: tuple[Setting[Any], ...] = (CONFIDENCE_IN, COMPLEMENT, DETECTION_LIMITS)
AGGREGATE = settings.choice("aggregate", ("max", "mean"), None).for_data()
BETA = settings.number("beta", DEFAULT_BETA, lambda beta: beta > 0, "expected.above_zero")
CELLS = tuple(
    replace(settings.whole_number(cell, None), required=True) for cell in Confusion._fields
)

_FINITE = settings.number("threshold", None)
# As the page shows "flag nothing". In a field as in a cell, `inf` is not a number.
_INFINITE = {"∞": math.inf, "+∞": math.inf, "-∞": -math.inf, "−∞": -math.inf}


def _one_threshold(name: str) -> Setting[float | None]:
    return replace(
        _FINITE, name=name, parse=lambda text: _INFINITE.get(text.strip()) or _FINITE.parse(text)
    )


_ONE = _one_threshold("threshold")
# Repeated, it gives each model its own. `THRESHOLD` reads the first model's.
THRESHOLDS = Setting[tuple[float | None, ...]](
    _ONE.name, lambda texts: tuple(map(_ONE.read, texts)), (), _ONE.expected, shape="many"
)
THRESHOLD = replace(_ONE, parse=lambda texts: THRESHOLDS.parse(texts)[0], shape="many")
# The thresholds of columns that are no model just now: each column, followed by its threshold.
KEPT_THRESHOLDS = settings.texts("kept_thresholds").for_data()
# The page's fields, since a field cannot repeat: for the second model, the third, and so on.
OWN_THRESHOLDS = tuple(_one_threshold(f"threshold_{place}").for_data() for place in range(2, 13))
CHOOSE = settings.choice("choose", ("cost", "youden", "f1", "recall", "precision"), None).for_data()
SLIDER_STEPS = settings.choice("slider_steps", ("score", "log", "rank"), None)

# Exact sums of costs any further apart would need very long integers.
_LEAST_COST, _GREATEST_COST = 1e-100, 1e100


def is_cost(amount: float) -> bool:
    return _LEAST_COST <= amount <= _GREATEST_COST or amount == 0


def _amount_or_column(given: str) -> float | str:
    amount = any_number(without_currency(given))
    if amount is not None and not is_cost(amount):
        raise ValueError(given)
    return given.strip() if amount is None else amount


COST_FN, COST_FP, COST_ALERT = (
    Setting[float | str | None](
        name, _amount_or_column, None, Message("expected.cost"), may_name_column=True
    )
    for name in ("cost_fn", "cost_fp", "cost_alert")
)
COST_UNIT = settings.text("cost_unit")
TARGET_PREVALENCE = settings.number(
    "prevalence", None, lambda share: 0 < share < 1, "expected.prevalence"
)
REWEIGHT = settings.flag("reweight").for_data()
CONSEQUENCES: tuple[Setting[Any], ...] = (
    COST_FN,
    COST_FP,
    COST_ALERT,
    COST_UNIT,
    TARGET_PREVALENCE,
)
# It is no role, since the same column is often the cost of a miss too.
AMOUNT = replace(settings.text("amount"), of_data=True, may_name_column=True)
CURRENT_THRESHOLD = _one_threshold("current_threshold").for_data()


class Capacity(NamedTuple):
    """A number of alerts or, typed with a percent sign, a share of the rows."""

    amount: float
    is_share: bool


def _capacity(given: str) -> Capacity:
    amount, is_share = any_number(given), "%" in normalize("NFKC", given)
    if amount is None or amount < 0 or (is_share and amount > 1):
        raise ValueError(given)
    return Capacity(amount, is_share)


CAPACITY = Setting[Capacity | None](
    "capacity", _capacity, None, Message("expected.capacity")
).for_data()
MIN_RECALL, MIN_PRECISION, MAX_FPR = (
    settings.number(name, None, lambda share: 0 <= share <= 1, "expected.limit_share").for_data()
    for name in ("min_recall", "min_precision", "max_fpr")
)
DAILY_CAPACITY = settings.number(
    "daily_capacity", None, lambda alerts: alerts >= 0, "expected.daily_capacity"
).for_data()
LIMITS: tuple[Setting[Any], ...] = (CAPACITY, DAILY_CAPACITY, MIN_RECALL, MIN_PRECISION, MAX_FPR)

SAME_ALERTS = settings.flag("same_alerts").for_data()
COMBINE = settings.flag("combine").for_data()
THRESHOLD_INTERVAL = settings.flag("threshold_interval").for_data()
PARTIAL_FPR = settings.number("partial_fpr", None, lambda x: 0 < x <= 1, "expected.partial_fpr")
PARTIAL_RECALL = settings.number(
    "partial_recall", None, lambda x: 0 <= x < 1, "expected.partial_recall"
)
OF_MARKERS: tuple[Setting[Any], ...] = (COMBINE, THRESHOLD_INTERVAL, PARTIAL_FPR, PARTIAL_RECALL)

BINS = settings.whole_number("bins", 10, least=1, most=1000)
BINNING = settings.choice("binning", ("width", "count"), "width")

# What only the user can tell the report.
POSITIVE_MEANS = settings.text("positive_means")
THRESHOLD_FROM = settings.text("threshold_from")
