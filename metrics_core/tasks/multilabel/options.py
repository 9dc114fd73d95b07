"""The settings of the multilabel calculator."""

from typing import Any

from metrics_core.study import settings
from metrics_core.study.columns import PREDICTED, SCORE
from metrics_core.study.rows import COUNT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLITTING

MARKS = {"pipe": "|｜", "semicolon": ";；", "comma": ",，、", "space": " \n"}

# Unlike the other calculators' truth, this may be a column for each label.
LABEL = settings.roles("label")
THRESHOLD = settings.number("threshold", None)
LABEL_SEPARATOR = settings.choice("label_separator", tuple(MARKS), None).for_data()

COLUMNS: tuple[Setting[Any], ...] = (LABEL, PREDICTED, SCORE, WEIGHT, COUNT, *SPLITTING)
