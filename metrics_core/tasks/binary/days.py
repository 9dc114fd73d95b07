"""The days on which a binary table has rows."""

from collections.abc import Sequence

from metrics_core.study import Study, derived
from metrics_core.study.dates import dates, dates_for
from metrics_core.tasks.binary.options import DAILY_CAPACITY
from metrics_core.tasks.binary.sample import sample


def day_count(study: Study) -> int:
    """How many days have rows. It refuses a table without a time column."""
    dates_for(study, DAILY_CAPACITY)
    return len(day_codes(study)[1])


@derived
def day_codes(study: Study) -> tuple[Sequence[int], list[int]]:
    """Each line's day, and the days that occur."""
    read = dates(study)
    assert read is not None
    codes = sample(study).rows.keep(read.codes)
    return codes, sorted(set(codes))
