"""The settings of an engine, and what cannot be asked of one."""

from collections.abc import Iterable
from importlib.util import find_spec

from metrics_core.problems import Message, Refusal
from metrics_core.study import settings

ENGINE = settings.choice("engine", ("duckdb",), None)
# A double holds no more decimals than these.
MOST_DECIMALS = 15
ROUND_SCORES = settings.whole_number("round_scores", None, most=MOST_DECIMALS)

CALCULATORS = ("binary", "multiclass")
_ENGINE_OF_CLASS = {
    ("duckdb", "DuckDBPyRelation"): "DuckDB",
    ("polars", "LazyFrame"): "Polars",
    ("pyspark", "DataFrame"): "Spark",
}
_LIBRARIES = {
    "DuckDB": ("narwhals", "duckdb", "pyarrow"),
    "Polars": ("narwhals",),
    "Spark": ("narwhals", "pyarrow"),
}
# The options that an engine refuses, under the key of the reason.
_REFUSED = {
    "identity": ("unit", "aggregate", "id", "rows"),
    "order": ("block", "combine"),
    "join": ("truth_file", "model_column"),
    "lines": ("mend",),
    "layout": ("matrix", "sheet", "data_in"),
    "report": ("report",),
}


def engine_of(data: object) -> str | None:
    """The name of the engine, if this is a lazy frame. No library is imported to find out."""
    kind = type(data)
    return _ENGINE_OF_CLASS.get((kind.__module__.split(".")[0].lstrip("_"), kind.__name__))


def check_installed(engine: str) -> None:
    if missing := [name for name in _LIBRARIES[engine] if find_spec(name) is None]:
        raise Refusal(Message("engine.not_installed", engine=engine, libraries=missing))


def check_supported(calculator: str, given: Iterable[str]) -> None:
    """Refuses a calculator, or one of the `given` options, that needs more than the counts."""
    if calculator not in CALCULATORS:
        raise Refusal(Message("engine.calculator", calculator=calculator))
    for name in given:
        for reason, names in _REFUSED.items():
            if name in names:
                raise Refusal(Message(f"engine.refused.{reason}", setting=settings.text(name)))


def check_no_rounding(decimals: object) -> None:
    """Without an engine every score is used as it is."""
    if decimals is not None:
        raise Refusal(Message("engine.rounding_needs_engine"))
