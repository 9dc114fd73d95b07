"""The evaluation that the public functions return."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

from metrics_core.api import pickling
from metrics_core.api.comparisons import ComparisonResult
from metrics_core.api.errors import InputError, input_errors
from metrics_core.api.gate import Requirement, checked_summary
from metrics_core.api.lazy_frames import counted_if_lazy
from metrics_core.api.long_table import Library, long_frame
from metrics_core.api.metric_result import MetricResult
from metrics_core.api.requirements import RequirementResult, requirements_json, requirements_text
from metrics_core.api.values import ByName, PrPoint, RocPoint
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
from metrics_core.study import Study
from metrics_core.views.components import Box, Caption, Content
from metrics_core.views.formats.summary_json import notes, summary_json
from metrics_core.views.formats.summary_text import summary_text
from metrics_core.views.rows.files import every_row_csv, outcome_columns
from metrics_core.views.rows.selections import has_rows
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator, translator

_Class = TypeVar("_Class", bound="OneVsRestEvaluation")

pickling.register()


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

    def _classes(self, kind: type[_Class], part: str) -> Mapping[str, _Class]:
        # A group's or a baseline's summary does not list its classes.
        parts = self._summary.parts
        parts = parts if part in parts else self._task.evaluator().summarise(self._study).parts
        by_name = ByName[_Class]()
        for name, summary in parts[part].items():
            own = by_name[name] = kind(self._task, summary, self._t, self._study)
            own.name, own._model = name, self._model
        return by_name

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

        overview = self._overview()
        if overview and self.models:
            overview = [Caption(next(iter(self.models)), level=3), overview]
        figures = [Box("whole-row", overview), self._curves()]
        shown = self._summary, self._requirements, self._task.text, self._t
        return evaluation_html(*shown, self._title(), figures)

    def _title(self) -> str:
        return self._model_name()

    def _overview(self) -> Content:
        """A table that a notebook shows at full width, such as the k×k matrix."""
        return ""

    def _curves(self) -> Content:
        """The curves of all the models, which the result for one model or query goes without."""
        if self._model or self._summary.rows is None:
            return ""
        return self._task.evidence().curves(self._study, self._t)


class TwoClassEvaluation(Evaluation):
    """The base of a binary evaluation and of one class against the rest: counts and curves."""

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


class OneVsRestEvaluation(TwoClassEvaluation):
    """The base of one class and of one label, which have a `name`."""

    name: str

    def _title(self) -> str:
        return f"{self._model_name()} · {self.name}"
