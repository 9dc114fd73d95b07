"""The decisions part of a binary summary."""

from typing import Any

from metrics_core.evaluation.settings import Setting
from metrics_core.evaluation.study import Study
from metrics_core.evaluation.summary import Summary

SETTINGS: tuple[Setting[Any], ...] = ()


def summarise(study: Study) -> Summary:
    return Summary([])
