"""A study is one input with its settings. This layer selects its rows and caches its results."""

from metrics_core.study.cache import Dataset, Study, attempt, derived

__all__ = ["Dataset", "Study", "attempt", "derived"]
