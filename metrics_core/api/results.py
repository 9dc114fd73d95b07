"""What the public functions return and raise."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from metrics_core.api import pickling
from metrics_core.api.conditions import REQUIRE
from metrics_core.api.errors import InputError as InputError
from metrics_core.api.errors import input_errors as input_errors
from metrics_core.api.errors import translator_for
from metrics_core.api.evidence import ComparisonResult, CountOptions, Options
from metrics_core.api.frames import FrameColumn, indexes_differ
from metrics_core.api.gate import Requirement, checked_summary
from metrics_core.api.lazy_frames import counted_if_lazy
from metrics_core.api.long_table import Library, long_frame
from metrics_core.api.metric_result import MetricResult as MetricResult
from metrics_core.api.requirements import RequirementResult as RequirementResult
from metrics_core.api.requirements import requirements_json, requirements_text
from metrics_core.api.shapes import truth_file_at
from metrics_core.api.values import ByName, Numeric
from metrics_core.api.values import PrPoint as PrPoint
from metrics_core.api.values import RocPoint as RocPoint
from metrics_core.formula import Undefined as Undefined
from metrics_core.inference.baselines import evaluated_baselines
from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.heterogeneity import Heterogeneity
from metrics_core.inference.models import check_directions, models
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.periods import period_studies
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.problems import Message
from metrics_core.study import Dataset, Study
from metrics_core.study.settings import Raw
from metrics_core.views.components import Box, Content
from metrics_core.views.formats.summary_json import notes, summary_json
from metrics_core.views.formats.summary_text import summary_text
from metrics_core.views.rows.files import every_row_csv, outcome_columns
from metrics_core.views.rows.selections import has_rows
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator, translator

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

pickling.register()


class Named(dict[str, Column]):
    """Several columns in one role."""


class Evaluation:
    """All the metrics of one input. Each is an attribute, such as `.precision`, and an item."""

    # Without this, `__getitem__` would make Python and pandas take a result for a sequence.
    __iter__ = None
    _requirements: Sequence[Requirement] = ()
    # The names of the model and the group, in the result for one of several.
    _model: str | None = None
    _group: str | None = None

    def __init__(self, task: Task, summary: Summary, t: Translator, study: Study) -> None:
        self._task, self._summary, self._t, self._study = task, summary, t, study
        self.metrics: Mapping[str, MetricResult] = {
            result.metric.key: MetricResult(result, t, summary) for result in summary.results
        }

    @classmethod
    def _of(cls, task: Task, study: Study) -> Self:
        t = translator(study.dataset.language, "python").worded_for(study)
        with input_errors(t):
            study = counted_if_lazy(task, study)
            check_directions(study, task.evaluator())
            summary, requirements = checked_summary(task, study)
        evaluation = cls(task, summary, t, study)
        evaluation._requirements = requirements
        return evaluation

    @property
    def requirements(self) -> list[RequirementResult]:
        """Each condition of `require`, so that `assert all(result.requirements)` is a gate."""
        return [RequirementResult(one, self._t) for one in self._requirements]

    @property
    def notes(self) -> list[str]:
        """What a reader should know, such as how many rows were left out."""
        return notes(self._summary, self._t)

    @property
    def rows(self) -> int | None:
        """How many rows were used. None for counts that were typed in."""
        return None if self._summary.rows is None else self._summary.rows.used

    @cached_property
    def models(self) -> Mapping[str, Self]:
        """Each of several models, on its own rows."""
        return self._members("models")

    @cached_property
    def baselines(self) -> Mapping[str, Self]:
        """With `baselines=True`, each on the rows that it shares with the first model."""
        return self._members("baselines")

    @cached_property
    def groups(self) -> Mapping[str, Self]:
        """The first model within each value of `group`."""
        return self._members("groups")

    @cached_property
    def periods(self) -> Mapping[str, Self]:
        """With `time` and `every`, the first model in each period, by its first day in ISO form."""
        return self._members("periods")

    @property
    def incomplete(self) -> bool:
        """Whether this is a period in whose middle the table's dates begin or end."""
        return bool(self._summary.facts.get("incomplete"))

    @cached_property
    def comparisons(self) -> Mapping[str, ComparisonResult]:
        """The first model minus each other model and each baseline, by the other's name."""
        summaries = [self._summary, *self._summary.parts.get("baselines", {}).values()]
        by_name = ByName[ComparisonResult]()
        # With all pairs, the first model's come first.
        for comparison in (one for summary in summaries for one in summary.comparisons):
            by_name.setdefault(comparison.second, ComparisonResult(comparison, self._t))
        return by_name

    @cached_property
    def pairs(self) -> Mapping[tuple[str, str], ComparisonResult]:
        """Each pair of models that was compared, by their names: with `all_pairs`, every pair."""
        compared = self._summary.comparisons
        return {(one.first, one.second): ComparisonResult(one, self._t) for one in compared}

    @property
    def heterogeneity(self) -> Mapping[str, Heterogeneity]:
        """With `group` and `intervals=True`, Cochran's `q`, `df` and `p` under "auc"."""
        tests = self._summary.facts.get("heterogeneity")
        return tests if isinstance(tests, dict) else {}

    def _members(self, kind: str) -> dict[str, Self]:
        summaries, study = self._summary.parts.get(kind), self._study
        if not summaries:
            return {}
        evaluator = self._task.evaluator()
        if kind == "models":
            studies = [model.study for model in models(study, evaluator)]
        elif kind == "periods":
            studies = list(period_studies(study, evaluator).values())
        else:
            evaluated = evaluated_groups if kind == "groups" else evaluated_baselines
            studies = [
                one.study for one in evaluated(study, evaluator, None, study[INTERVALS]) or ()
            ]
        members = ByName[Any]()
        for (name, part), own in zip(summaries.items(), studies, strict=True):
            member = members[name] = type(self)(self._task, part, self._t, own)
            is_model = kind in ("models", "baselines")
            member._model, member._group = (name, None) if is_model else (None, name)
        return members

    def _whole(self) -> Study:
        """The study, if this is the whole evaluation and not one model or group of it."""
        if any(name.startswith("facet_") for name in self._study.facets):
            raise InputError(self._t("problem.needs_the_whole"))
        return self._study

    def outcomes(self) -> dict[str, list[Any]]:
        """How each row turned out, as columns for a data frame, in the order of the input.

        >>> from metrics_core import binary
        >>> binary([1, 1, 0, None], [0.9, 0.4, 0.8, 0.3]).outcomes()
        {'line': [1, 2, 3, 4], 'outcome': ['tp', 'fn', 'fp', 'left_out']}
        """
        with input_errors(self._t):
            return outcome_columns(self._with_rows(), self._task)

    def outcomes_csv(self) -> str:
        """What the command writes with `--rows`: the `outcomes`, then the input's own columns."""
        with input_errors(self._t):
            return "".join(every_row_csv(self._with_rows(), self._task))

    def _with_rows(self) -> Study:
        """The study, unless this is one class or one query, which has no rows of its own."""
        if self._study.dataset.counted:
            raise InputError(self._t("engine.no_outcomes"))
        if self._summary.rows is None and has_rows(self._study, self._task):
            raise InputError(self._t("rows.needs_the_whole"))
        return self._study

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        document = summary_json(self._task.name, self._summary, self._t)
        return document | requirements_json(self._requirements, self._t)

    def to_markdown(self) -> str:
        """What the command prints with `--markdown`."""
        from metrics_core.api.markdown import summary_markdown

        return summary_markdown(self._summary, self._requirements, self._task.text, self._t)

    def to_frame(self, library: Library | None = None) -> Any:
        """A data frame with a row for each model or baseline, group and metric.

        Its columns are `model`, `group`, `metric`, `value`, `low`, `high` and `reason`. The group
        is missing for all rows together, and the value where it is undefined. The frame is from
        the first of pandas, Polars and PyArrow that is installed, unless `library` names one.
        """
        with input_errors(self._t):
            return long_frame(self._by_model_and_group(), library, self._t)

    def _by_model_and_group(self) -> Iterator[tuple[str, str | None, Summary]]:
        evaluator, with_intervals = self._task.evaluator(), self._study[INTERVALS]
        for name, model in (self.models or {self._model_name(): self}).items():
            yield name, self._group, model._summary
            if self.groups:
                groups = evaluated_groups(
                    model._study, evaluator, None, with_intervals, compared=False
                )
                yield from ((name, group.name, group.summary) for group in groups or ())
        for name, baseline in self.baselines.items():
            yield name, None, baseline._summary

    def _model_name(self) -> str:
        return self._model or models(self._study, self._task.evaluator())[0].name

    def __getitem__(self, key: str) -> MetricResult:
        if key not in self.metrics:
            raise KeyError(f"no metric {key!r} for this input; there are {', '.join(self.metrics)}")
        return self.metrics[key]

    def __contains__(self, key: object) -> bool:
        return key in self.metrics

    def __getattr__(self, key: str) -> MetricResult:
        metrics: Mapping[str, MetricResult] = self.__dict__.get("metrics", {})
        if key not in metrics:
            raise AttributeError(
                f"no metric {key!r} for this input; there are {', '.join(metrics)}"
            )
        return metrics[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.metrics]

    def __repr__(self) -> str:
        text = summary_text(self._summary, self._task.text, self._t)
        return "\n\n".join(filter(None, [text, requirements_text(self._requirements, self._t)]))

    def _repr_html_(self) -> str:
        # Imported here, so that a script does not wait for the charts and the styles.
        from metrics_core.api.notebook import evaluation_html

        figures = [Box("whole-row", self._above_cards()), self._curves()]
        shown = self._summary, self._requirements, self._task.text, self._t
        return evaluation_html(*shown, self._model_name(), figures)

    def _above_cards(self) -> Content:
        return ""

    def _curves(self) -> Content:
        """The curves of all the models, which the result for one model or query goes without."""
        if self._model or self._summary.rows is None:
            return ""
        return self._task.evidence().curves(self._study, self._t)


class TwoClassEvaluation(Evaluation):
    """What two classes have in common with one class against the rest."""

    @property
    def counts(self) -> Confusion:
        """A named tuple of `tp`, `fp`, `fn` and `tn`."""
        assert self._summary.counts is not None
        return self._summary.counts

    def roc_curve(self) -> list[RocPoint]:
        """(`threshold`, `fpr`, `tpr`), from flagging nothing through every distinct score.

        Empty without both classes.
        """
        curve = curves.points(self._sweep())
        pairs = zip(curve, curves.roc(curve), strict=False)
        return [RocPoint(p.threshold, *xy) for p, xy in pairs]

    def pr_curve(self) -> list[PrPoint]:
        """(`threshold`, `recall`, `precision`) at every distinct score. Empty without positives."""
        curve = curves.points(self._sweep())
        pairs = zip(curve[1:], curves.precision_recall(curve), strict=False)
        return [PrPoint(p.threshold, *xy) for p, xy in pairs]

    def _sweep(self) -> Sweep:
        raise NotImplementedError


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
        truth_file, label = truth_file_at(path), columns.pop("label", None)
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
    headings = getattr(given, "columns", given)
    named = Named({" ".join(str(name).split()): given[name] for name in headings})
    if "" in named or not 0 < len(named) == len(headings):
        raise InputError("give at least one column, and each a name of its own")
    return named


def lower_columns(scores: Column | None, lower: bool | Iterable[str]) -> tuple[str, ...]:
    """The names of the scores where lower is positive. True stands for every model."""
    if isinstance(lower, Iterable):
        return (lower,) if isinstance(lower, str) else tuple(lower)
    if scores is None or not lower:
        return ()
    return tuple(scores) if isinstance(scores, Named) else ("score",)


def evidence_of(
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
