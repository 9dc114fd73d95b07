"""The public functions, whose results print themselves."""

from metrics_core.api.binary import BinaryEvaluation, binary, counts
from metrics_core.api.results import Evaluation, InputError, MetricResult
from metrics_core.formula import Undefined

__all__ = [
    "BinaryEvaluation",
    "Evaluation",
    "InputError",
    "MetricResult",
    "Undefined",
    "binary",
    "counts",
]
