"""The settings of the time column (rule 32)."""

from typing import Any

from metrics_core.study import settings
from metrics_core.study.settings import Setting

TIME = settings.role("time")
DATE_ORDER = settings.choice("date_order", ("dmy", "mdy", "ymd"), None).for_data()
TEST_FROM = settings.text("test_from").for_data()
EVERY = settings.choice("every", ("day", "week", "month"), None).for_data()
TIMING: tuple[Setting[Any], ...] = (TIME, DATE_ORDER, TEST_FROM, EVERY)
