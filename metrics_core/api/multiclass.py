"""The Python API for several classes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Unpack

from metrics_core.api import arguments
from metrics_core.api.arguments import Column, Language, Models, Named, Options
from metrics_core.api.classes import class_settings, order_text
from metrics_core.api.errors import InputError
from metrics_core.api.frames import takes_data
from metrics_core.api.results import Evaluation, OneVsRestEvaluation
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.log_loss import DEFAULT_FLOOR
from metrics_core.study import Dataset, Study
from metrics_core.tasks.multiclass import results as computed
from metrics_core.tasks.multiclass import task
from metrics_core.tasks.multiclass.page.heat_map import heat_map
from metrics_core.views.components import Content
from metrics_core.views.translator import Translator, translator

# A mapping or a data frame of named columns, or rows of numbers whose columns `classes` names.
Grid = Mapping[Any, Column] | Iterable[Iterable[Any]]


class ClassEvaluation(OneVsRestEvaluation):
    """One class against the rest."""

    def _sweep(self) -> Sweep:
        if (sweep := computed.sweep(self._study, self.name)) is None:
            raise InputError(self._t("multiclass.undefined.no_column"))
        return sweep


class MulticlassEvaluation(Evaluation):
    """The overall and averaged metrics, and each class under `classes`."""

    @cached_property
    def classes(self) -> Mapping[str, ClassEvaluation]:
        """By each class's name, in the order of the matrix. `classes[0]` is the class named 0."""
        return self._classes(ClassEvaluation, "classes")

    @property
    def matrix(self) -> list[list[float]]:
        """Rows are the truth and columns the prediction. With weights it holds their sums."""
        return computed.matrix(self._study).rows()

    def _overview(self) -> Content:
        return heat_map(computed.matrix(self._study), self._t, computed.raw_matrix(self._study))


@takes_data
def multiclass(
    labels: Column | None = None,
    predicted: Models | None = None,
    *,
    probabilities: Grid | None = None,
    matrix: Grid | None = None,
    matrix_rows: Literal["truth", "predicted"] | None = None,
    classes: Column | None = None,
    order: Iterable[Any] | str | None = None,
    percent: bool = False,
    pair_classes: Mapping[Any, Any] | str | None = None,
    vector_classes: Iterable[Any] | str | None = None,
    weights: Column | None = None,
    count: Column | None = None,
    split: Column | None = None,
    unit: Column | None = None,
    baseline_class: object = None,
    log_floor: float = DEFAULT_FLOOR,
    skip_invalid: bool = False,
    language: Language = "en",
    **options: Unpack[Options],
) -> MulticlassEvaluation:
    """Evaluate `predicted` classes, `probabilities` or both against `labels`; or a `matrix`.

    `probabilities` is a mapping or a data frame with a column named after each class, or rows of
    numbers whose columns `classes` names. They may be in `percent`. `matrix` has the truth in its
    rows, unless `matrix_rows` is "predicted".

    `pair_classes` maps predicted classes to true ones, and `vector_classes` names the positions of
    one-hot cells such as "[0, 1, 0]". With their `order`, or if they are numbers, the classes also
    get `kappa_linear` and `kappa_quadratic`.

    Several models' `predicted` classes go in a mapping by their names. The other `options` include
    `data`, `intervals`, `baselines`, `group` and `require`.

    >>> result = multiclass(["cat", "cat", "dog", "fox"], ["cat", "dog", "dog", "fox"])
    >>> result.accuracy.value, result.classes["dog"].precision.value
    (0.75, 0.5)
    >>> multiclass(matrix=[[5, 1], [2, 3]], classes=["x", "y"]).classes["y"].recall.steps
    '3 / (3 + 2) = 3 / 5 = 0.6000'
    """
    optional = {"weight": weights, "count": count, "unit": unit, "split": split}
    more, settings = arguments.split_options(options)
    per_row = {"label": labels, "predicted": arguments.models_in(predicted), **optional, **more}
    given = {role: column for role, column in per_row.items() if column is not None}
    if matrix is not None and (given or probabilities is not None):
        raise TypeError("a matrix takes no labels, predictions, weights, counts, groups or split")
    has_truth = labels is not None or "truth_file" in given
    if matrix is None and (not has_truth or (predicted is None and probabilities is None)):
        raise TypeError("give labels with predicted or probabilities, or give a matrix")
    if matrix_rows is not None and matrix is None:
        raise TypeError("matrix_rows says what the rows of a matrix are")
    if classes is not None and matrix is None and probabilities is None:
        raise TypeError("classes names the columns of probabilities or of a matrix")
    names = None if classes is None else list(map(str, classes))
    settings |= {"log_floor": log_floor, "baseline_class": baseline_class, "percent": bool(percent)}
    settings |= class_settings(pair_classes, vector_classes) | {"order": order_text(order)}
    settings["matrix_rows"] = matrix_rows
    study = arguments.study_of({}, language, **settings, skip_invalid=bool(skip_invalid))
    t = translator(language, "python").worded_for(study)
    if matrix is not None:
        columns = _matrix_columns(matrix, names, t)
        study = Study(Dataset(columns, language), {**study.settings, "matrix": "true"})
    else:
        chances = None if probabilities is None else Named(_named_columns(probabilities, names, t))
        of_rows = arguments.study_of({"probability": chances, **given}, language)
        study = of_rows.with_settings(**study.settings)
    return MulticlassEvaluation._of(task.TASK, study)


def _matrix_columns(matrix: Any, names: list[str] | None, t: Translator) -> dict[str, Column]:
    if names is None and not hasattr(matrix, "items"):
        matrix = list(matrix)
        names = list(map(str, range(len(matrix))))
    columns = _named_columns(matrix, names, t)
    # A data frame such as a crosstab names its rows itself, unless it has only numbered them.
    index = getattr(matrix, "index", None) if hasattr(matrix, "columns") else None
    unnamed = index is None or names is not None or type(index).__name__ == "RangeIndex"
    return {"": list(columns) if unnamed or index is None else index, **columns}


def _named_columns(grid: Any, names: list[str] | None, t: Translator) -> dict[str, Column]:
    columns: Sequence[Column]
    if hasattr(grid, "items"):
        pairs = list(grid.items())
        names = [str(name) for name, _ in pairs] if names is None else names
        columns = [column for _, column in pairs]
    elif names is None:
        raise TypeError("give classes, to say which class each column belongs to")
    else:
        try:
            columns = list(zip(*(grid.tolist() if hasattr(grid, "tolist") else grid), strict=True))
        except (TypeError, ValueError):
            raise InputError(t("multiclass.problem.ragged")) from None
    if not columns:
        raise InputError(t("reading.empty"))
    if len(columns) != len(names):
        raise InputError(t("multiclass.problem.width", columns=len(columns), classes=len(names)))
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(t("multiclass.problem.same_name", name=name))
    return dict(zip(names, columns, strict=True))
