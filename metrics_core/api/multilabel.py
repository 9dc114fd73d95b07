"""The Python API for rows that each have a set of labels."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property
from numbers import Number
from typing import Any, Literal, Unpack

from metrics_core.api import arguments
from metrics_core.api.arguments import Column, Language, Named, Options
from metrics_core.api.errors import InputError, translator_for
from metrics_core.api.frames import FrameColumn, takes_data
from metrics_core.api.results import Evaluation, OneVsRestEvaluation
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.tasks.multilabel import results as computed
from metrics_core.tasks.multilabel import task
from metrics_core.tasks.multilabel.page.labels import LABELS
from metrics_core.views.components import Content
from metrics_core.views.translator import Translator

# A set of labels for each row, rows of 0 and 1 or of scores, or a column for each label by name.
Sets = Iterable[Any] | Mapping[Any, Any]

_MOST_IN_A_NOTEBOOK = 20


class LabelEvaluation(OneVsRestEvaluation):
    """One label as a binary problem."""

    def _sweep(self) -> Sweep:
        if (sweep := computed.sweep(self._study, self.name)) is None:
            raise InputError(self._t("multilabel.undefined.no_column"))
        return sweep


class MultilabelEvaluation(Evaluation):
    """The overall and averaged metrics, and each label under `labels`."""

    @cached_property
    def labels(self) -> Mapping[str, LabelEvaluation]:
        """By each label's name. `labels[0]` is the label named 0."""
        return self._classes(LabelEvaluation, "labels")

    @property
    def threshold(self) -> float | None:
        """The score from which a label is predicted. None where sets were predicted."""
        return computed.threshold_in_force(self._study)

    def _overview(self) -> Content:
        return LABELS.table(self._study, self._t, _MOST_IN_A_NOTEBOOK)


@takes_data
def multilabel(
    labels: Sets | None = None,
    predicted: Sets | None = None,
    *,
    scores: Sets | None = None,
    threshold: float | None = None,
    classes: Column | None = None,
    label_separator: Literal["pipe", "semicolon", "comma", "space"] | None = None,
    percent: bool = False,
    weights: Column | None = None,
    count: Column | None = None,
    split: Column | None = None,
    unit: Column | None = None,
    skip_invalid: bool = False,
    language: Language = "en",
    **options: Unpack[Options],
) -> MultilabelEvaluation:
    """Evaluate `predicted` sets of labels, `scores` for each label or both against `labels`.

    A row's labels are a set, a list, or text such as "bug|docs"; None is the empty set. They may
    also be a matrix of 0 and 1 whose columns `classes` names, or a mapping or a data frame with a
    column for each label. `scores` take those last forms, and are cut at one `threshold`.

    Several models go in a mapping by their names. The other `options` include `data`, `intervals`,
    `baselines`, `group` and `require`. With `data`, a string names a column of sets, and a list a
    column for each label.

    >>> result = multilabel([{"bug", "ui"}, {"docs"}, set()], [{"bug"}, {"docs"}, set()])
    >>> result.micro_f1.value, result.labels["ui"].recall.value
    (0.8, 0.0)
    """
    if (labels is None and "truth_file" not in options) or (predicted is None and scores is None):
        raise TypeError("give labels with predicted or scores")
    t = translator_for(language)
    names = None if classes is None else list(map(str, classes))
    truth = labels if labels is None or isinstance(labels, str) else _read(labels, names, t)
    if isinstance(truth, dict):
        names = names or list(truth)
        truth = Named(truth) if _are_of_a_frame(truth) else _named("true", truth)
    taken = truth if isinstance(truth, Named) else ()
    given = {
        "label": truth,
        "predicted": _models("predicted", predicted, names, t, taken),
        "score": _models("score", scores, names, t, taken),
        **{"weight": weights, "count": count, "unit": unit, "split": split},
    }
    more, settings = arguments.split_options(options)
    if isinstance(baselines := options.get("baselines"), Mapping):
        more["baseline_column"] = _models("baseline", baselines, names, t)
    settings |= {"threshold": threshold, "label_separator": label_separator}
    settings |= {"percent": bool(percent), "skip_invalid": bool(skip_invalid), **task.TASK.fixed}
    return MultilabelEvaluation._of(
        task.TASK, arguments.study_of(given | more, language, **settings)
    )


def _models(
    role: str, given: Any, names: list[str] | None, t: Translator, taken: Collection[str] = ()
) -> Column | None:
    """The columns of one model, or of several that are given by their names."""
    if given is None:
        return None
    by_name = _columns_of(given)
    if by_name is None or all(map(_holds_numbers, by_name.values())):
        one = _read(by_name or given, names, t, numeric=role == "score")
        if not isinstance(one, dict):
            return one
        return (
            Named(one)
            if _are_of_a_frame(one) and not any(name in taken for name in one)
            else _named(role, one)
        )
    columns = Named()
    for model, output in by_name.items():
        one = _read(output, names, t, numeric=role == "score")
        columns |= _named(model, one) if isinstance(one, dict) else {model: one}
    return columns


def _are_of_a_frame(columns: Mapping[str, Column]) -> bool:
    """Whether these are a frame's own columns, whose names then get no prefix such as `true_`."""
    return all(isinstance(one, FrameColumn) and one.name == name for name, one in columns.items())


def _named(stem: str, by_label: Mapping[str, Column]) -> Named:
    return Named({f"{stem}_{label}": column for label, column in by_label.items()})


def _read(
    given: Any, names: list[str] | None, t: Translator, *, numeric: bool = False
) -> dict[str, Any] | FrameColumn:
    """A column for each label by its name, or else each row's set as a file would hold it."""
    if (by_label := _columns_of(given)) is not None:
        first, *others = by_label.values()
        return by_label if others or _holds_numbers(first) else _read(first, names, t)
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise TypeError("give one set of labels for each row, in the order of the rows")
    rows = list(map(_plain, _plain(given.toarray() if hasattr(given, "toarray") else given)))
    if not _is_matrix(rows, numeric):
        if numeric:
            raise InputError(t("multiclass.problem.ragged"))
        name = given.name if isinstance(given, FrameColumn) else ""
        return FrameColumn(name, list(map(_cell, rows)), getattr(given, "index", None))
    columns = list(zip(*rows, strict=True))
    names = names or list(map(str, range(len(columns))))
    if len(set(names)) != len(names) or len(names) != len(columns):
        raise InputError(t("multilabel.problem.width", columns=len(columns), names=len(set(names))))
    return dict(zip(names, columns, strict=True))


def _columns_of(given: Any) -> dict[str, Any] | None:
    if not isinstance(given, Mapping) and not hasattr(given, "columns"):
        return None
    return {
        name: one if isinstance(one, FrameColumn) or _is_table(one) else list(_plain(one))
        for name, one in arguments.named_columns(given).items()
    }


def _is_table(given: Any) -> bool:
    return isinstance(given, Mapping) or hasattr(given, "columns") or hasattr(given, "toarray")


def _plain(values: Any) -> Any:
    """The lists and numbers in NumPy's, pandas', Polars' or Arrow's own containers."""
    for method in ("tolist", "to_list", "to_pylist"):
        if hasattr(values, method):
            return getattr(values, method)()
    return values


def _is_number(value: object) -> bool:
    return isinstance(value, Number) or _is_blank(value)


def _is_blank(value: object) -> bool:
    return value is None or type(value).__name__ == "NAType" or str(value) == "nan"


def _holds_numbers(column: Any) -> bool:
    return isinstance(column, list | FrameColumn) and all(map(_is_number, map(_plain, column)))


def _is_matrix(rows: Sequence[Any], numeric: bool) -> bool:
    """Whether rows hold flags or scores. Lists of other whole numbers are sets of labels."""
    if not all(isinstance(row, list | tuple) for row in rows):
        return False
    widths = set(map(len, rows))
    if len(widths) != 1 or widths.pop() < 2:
        return False
    return numeric or all(_is_flag_or_score(_plain(cell)) for row in rows for cell in row)


def _is_flag_or_score(value: object) -> bool:
    is_fraction = isinstance(value, float) and not value.is_integer()
    return is_fraction or value is None or (isinstance(value, int | float) and value in (0, 1))


def _cell(labels: Any) -> str:
    if isinstance(labels, Mapping):
        labels = [label for label, has_it in labels.items() if has_it]
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        return "{}" if _is_blank(labels) else str(labels) or "{}"
    # Sorted, so that a set gives the same report every time. Braces never mean a vector.
    names = sorted(str(_plain(label)) for label in labels)
    return "{" + json.dumps(names, ensure_ascii=False)[1:-1] + "}"
