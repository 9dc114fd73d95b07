"""Evaluate a model's predictions, with the working shown.

>>> import metrics_core
>>> result = metrics_core.binary([1, 1, 0, 0], [0.9, 0.4, 0.8, 0.3])
>>> result.auc.value
0.75
>>> print(result.at(0.4).precision)
TP / (TP + FP) = 2 / (2 + 1) = 2 / 3 = 0.6667

The names in `__all__` are the public API. Everything in the submodules may change.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from metrics_core.api.binary import BinaryEvaluation, binary, counts
    from metrics_core.api.comparisons import ComparisonResult, DifferenceResult
    from metrics_core.api.errors import InputError
    from metrics_core.api.metric_result import MetricResult
    from metrics_core.api.multiclass import ClassEvaluation, MulticlassEvaluation, multiclass
    from metrics_core.api.multilabel import LabelEvaluation, MultilabelEvaluation, multilabel
    from metrics_core.api.ranking import RankingEvaluation, ranking
    from metrics_core.api.regression import regression
    from metrics_core.api.report import Paragraphs, Replay, paragraphs, replay, report
    from metrics_core.api.requirements import RequirementResult
    from metrics_core.api.results import Evaluation
    from metrics_core.api.values import PrPoint, RocPoint
    from metrics_core.formula import Undefined

    __version__: str

__all__ = [
    "BinaryEvaluation",
    "ClassEvaluation",
    "ComparisonResult",
    "DifferenceResult",
    "Evaluation",
    "InputError",
    "LabelEvaluation",
    "MetricResult",
    "MulticlassEvaluation",
    "MultilabelEvaluation",
    "Paragraphs",
    "PrPoint",
    "RankingEvaluation",
    "Replay",
    "RequirementResult",
    "RocPoint",
    "Undefined",
    "binary",
    "counts",
    "multiclass",
    "multilabel",
    "paragraphs",
    "ranking",
    "regression",
    "replay",
    "report",
]
_API_MODULES = (
    *("errors", "values", "metric_result", "comparisons", "requirements", "results"),
    *("binary", "multiclass", "multilabel", "regression", "ranking", "report"),
)


def __getattr__(name: str) -> Any:
    # Loaded on first use: the browser imports this package too, and does not need the API.
    if name == "__version__":
        from metrics_core.views.report.manifest import VERSION

        return VERSION
    if name in __all__:
        from importlib import import_module

        for module in _API_MODULES:
            if public := getattr(import_module(f"metrics_core.api.{module}"), name, None):
                return public
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
