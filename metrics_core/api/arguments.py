"""Turns the arguments of the public functions into a study."""

from collections import Counter
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict, cast

from metrics_core.api.conditions import REQUIRE
from metrics_core.api.errors import InputError, translator_for
from metrics_core.api.frames import FrameColumn, indexes_differ
from metrics_core.api.values import Numeric
from metrics_core.problems import Message
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Dataset, Study
from metrics_core.study.cache import TruthFile
from metrics_core.study.settings import Raw

Language = Literal["en", "zh"]
# A list, a tuple, a NumPy array or a column of a frame. With `data`, also a column's name.
Column = Iterable[Any]
# One model's column, or several by their names in a mapping or a data frame.
Models = Column | Mapping[str, Column]
# The keywords among the `Options` that bring data of their own.
_OF_ROWS = ("group", "fold", "time", "id", "model_column", "truth_file")
# The settings that name columns of scores.
_OF_SCORES = ("lower_is_positive", "higher_is_positive", "complement")
# Our names for the keywords of other libraries.
_OUR_NAMES = {"sample_weight": "weights", "pos_label": "positive"}


class CountOptions(TypedDict, total=False):
    """The keywords that every public function takes, `counts` too."""

    wording: Literal["general", "clinical"]
    # Conditions such as "auc>=0.9". The result's `requirements` say which of them hold.
    require: str | Iterable[str] | None
    intervals: bool
    level: float
    proportions: Literal["wilson", "exact"]
    interval_method: Literal["auto", "bootstrap"]
    resamples: int
    seed: int
    # True for the built-in ones. Named columns, such as the system in use, come on top of them.
    baselines: bool | Mapping[str, Iterable[Any]]


class Options(CountOptions, total=False):
    """The keywords that every function of columns takes."""

    # A pandas, Polars or Arrow frame, or a mapping of columns. Strings then name its columns.
    data: Any
    block: int | None
    group: Iterable[Any] | None
    # A number of bands of about equal size, or the edges between them.
    group_bands: int | Iterable[float] | None
    planned: bool
    all_pairs: bool
    common_rows: bool
    fold: Iterable[Any] | None
    id: Iterable[Any] | None
    # Each row's model, where there is one row for each model and `id`.
    model_column: Iterable[Any] | None
    # Joined by `id`. The labels are then the name of its column, or None.
    truth_file: str | PathLike[str] | None
    # Values of the `split` column.
    choose_on: object
    report_on: object
    # Each row's date, as text or as a date, with or without a time of day.
    time: Iterable[Any] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    # The first date of the reported rows. Earlier rows choose the threshold.
    test_from: object
    every: Literal["day", "week", "month"] | None


class Named(dict[str, Column]):
    """Several columns in one role."""


def study_of(columns: Mapping[str, Column | None], language: str, **settings: object) -> Study:
    """A study of Python columns, which are read by the same rules as a file.

    A column is named after the setting that gives it its role, unless it is one of several
    `Named` or comes from a frame. None leaves a column or a setting out.
    """
    t = translator_for(language)
    names = [name for column in columns.values() if isinstance(column, Named) for name in column]
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(t("problem.same_name", name=repeated[0]))
    given: dict[str, Column] = {}
    roles: dict[str, Raw] = {}
    columns, truth_file = dict(columns), None
    if (path := columns.pop("truth_file", None)) is not None:
        file = Path(cast(str, path))
        truth_file = TruthFile(file.read_bytes(), file.name)
        label = columns.pop("label", None)
        if not isinstance(label, str | None):
            raise TypeError("with truth_file, the labels are the name of its column, or None")
        if columns.get("id") is None:
            raise TypeError("give id, by which the rows are joined with truth_file")
        settings["label"] = label
    taken = {name: c[name] for c in columns.values() if isinstance(c, Named) for name in c}
    for column in columns.values():
        if isinstance(column, FrameColumn):
            taken.setdefault(column.name, column)
    for role, column in columns.items():
        if isinstance(column, Named):
            given, roles[role] = given | column, tuple(column)
        elif isinstance(column, str):
            raise InputError(t("python.name_without_data", name=shorten(column)))
        elif column is not None:
            # A model or a class may be called "label" or "weight".
            heading = (isinstance(column, FrameColumn) and column.name) or role
            while taken.setdefault(heading, column) is not column:
                heading += "_"
            given[heading], roles[role] = column, heading
    for name in _OF_SCORES:
        if settings.get(name) == ("score",) and isinstance(roles.get("score"), str):
            settings[name] = (roles["score"],)
    remarks = [Message("python.indexes_differ")] * indexes_differ(given.values())
    dataset = Dataset(given, language, truth_file=truth_file, notes=remarks)
    return Study(dataset, roles | raw_settings(settings))


def models_in(given: Any) -> Column | None:
    """One model's column as it is, or several as `Named`."""
    if not isinstance(given, Mapping) and not hasattr(given, "columns"):
        column: Column | None = given
        return column
    return Named(named_columns(given))


def named_columns(given: Any) -> dict[str, Any]:
    """The columns of a mapping or a frame, under names as a file's header would give them."""
    headings = list(getattr(given, "column_names", None) or getattr(given, "columns", given))
    columns = {" ".join(str(name).split()): given[name] for name in headings}
    if "" in columns or not 0 < len(columns) == len(headings):
        raise InputError("give at least one column, and each a name of its own")
    return columns


def score_names(scores: Column | None, given: bool | Iterable[str]) -> tuple[str, ...]:
    """The score columns that a keyword such as `lower_is_positive` names. True means all."""
    if isinstance(given, Iterable):
        return (given,) if isinstance(given, str) else tuple(given)
    if scores is None or not given:
        return ()
    return tuple(scores) if isinstance(scores, Named) else ("score",)


def split_options(
    options: CountOptions, *, of_rows: bool = True
) -> tuple[dict[str, Column | None], dict[str, Any]]:
    """The columns and the settings among the keywords that every calculator takes."""
    settings: dict[str, Any] = dict(options)
    if unknown := settings.keys() - (Options if of_rows else CountOptions).__optional_keys__:
        ours = _OUR_NAMES.get(name := min(unknown))
        hint = f"; here it is called {ours!r}" if ours else ""
        raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    columns = {name: settings.pop(name, None) for name in _OF_ROWS}
    if isinstance(given := settings.get("baselines"), Iterable):
        columns["baseline_column"], settings["baselines"] = models_in(given), True
        if not of_rows or not isinstance(columns["baseline_column"], Named):
            raise TypeError("baselines is True, or for a table a mapping of names to columns")
    if isinstance(edges := settings.get("group_bands"), Iterable) and not isinstance(edges, str):
        # The last comma tells a single edge from a number of bands.
        settings["group_bands"] = "".join(f"{_raw(edge)}," for edge in edges) or ","
    if settings.get("test_from") is not None:
        # As a plain value, a NumPy date in nanoseconds would be an integer.
        settings["test_from"] = str(settings["test_from"])
    if isinstance(required := settings.get(REQUIRE.name), Iterable):
        settings[REQUIRE.name] = (required,) if isinstance(required, str) else tuple(required)
    for flag in ("intervals", "baselines", "planned", "all_pairs", "common_rows"):
        settings[flag] = bool(settings.get(flag)) or None
    return columns, settings


def raw_settings(settings: Mapping[str, object]) -> dict[str, Raw]:
    return {name: _raw(value) for name, value in settings.items() if value is not None}


def _raw(value: object) -> Raw:
    if isinstance(value, Numeric):
        return _raw(+value)
    if isinstance(value, list | tuple):
        return tuple(str(_raw(item)) for item in value)
    # `item` gives a NumPy scalar's exact value: a float32 prints rounded.
    plain = value.item() if hasattr(value, "item") else value
    return str(plain).lower() if isinstance(plain, bool) else str(plain)
