"""What a task tells the Compare and Groups tabs, and which of its metrics they show."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from metrics_core.formula import Metric
from metrics_core.inference.baselines import evaluated_baselines
from metrics_core.inference.comparisons import MCNEMAR_AMONG, comparisons
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import Comparison
from metrics_core.inference.models import Evaluated, evaluated_models, models
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.other_tools import Discrepancy
from metrics_core.inference.plans import main_plan
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.reading import Column, Roles
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, derived, settings
from metrics_core.study.settings import Setting
from metrics_core.views.components import Content, Field
from metrics_core.views.page.layout import OPEN_TAB, Layered, Region
from metrics_core.views.translator import Translator

SHOWN_METRIC = settings.text("shown_metric")
ALL_METRICS = settings.flag("all_metrics")

# The table of baselines always has these metrics, on which a constant is hardest to beat.
_OF_EVERY_BASELINE = ("accuracy", "brier", "log_loss")

# Given the profiles of a column and of the truth, whether the column can play a role.
Suits = Callable[[Study, Profile, Profile], bool]


def _rows_note(study: Study, summary: Summary) -> Message | None:
    return summary.rows and Message("model_table.rows", count=summary.rows.used)


@dataclass(frozen=True, eq=False)
class Evidence:
    """One task's part in the two tabs, and in the panel on other tools' numbers."""

    evaluator: Evaluator
    roles: Callable[[Study], Roles]
    # Where other tools would print other numbers.
    other_tools: Callable[[Study], list[Discrepancy]]
    # The metrics that are on one scale, and so can share the axis of the forest plot.
    on_one_axis: Collection[str]
    # The columns that the table of models starts with. `table_columns.py` names the special ones.
    table_columns: tuple[str, ...]
    # The settings of its baselines.
    baseline_settings: Sequence[Setting[Any]] = ()
    suits_model: Suits = lambda study, column, truth: column.is_numeric
    suits_baseline: Suits = lambda study, column, truth: column.is_numeric
    # Columns that have a role of the task's own, and so are no model.
    reserved: Callable[[Study], Iterable[Column | None]] = lambda _: ()
    # The models' curves, laid over one another.
    curves: Region = lambda study, t: ""
    # Where marks on them follow the slider: the same figures, one by one, with those as overlays.
    layered_curves: Sequence[Layered] = ()
    # What stands under the differences, such as each model's scores by outcome.
    distributions: Region = lambda study, t: ""
    # What was fitted to the rows, such as a combined model, with its warnings and fields.
    fits: Region = lambda study, t: ""
    fit_warnings: Region = lambda study, t: ""
    fitted_fields: Callable[[Study, Translator], list[Field]] = lambda study, t: []
    # The task's own folds among the Compare tab's options.
    options: Region = lambda study, t: ""
    # The `sizes` that the table of models offers, and a sentence that gives them.
    sizes: tuple[str, ...] = ("rows",)
    size_note: Callable[[Study, Summary], Message | None] = _rows_note
    # What that table says of each model beside its metrics, such as its threshold: the key of the
    # heading, and the model's own text.
    setting_name: str = ""
    has_setting: Callable[[Study], bool] = lambda _: False
    setting_text: Callable[[Study, Translator], str] = lambda study, t: ""
    # What its reader must know of fitted models, and of the rest, such as the thresholds.
    fit_notes: Callable[[Study], Iterable[Message]] = lambda _: ()
    table_notes: Callable[[Study], Iterable[Message]] = lambda _: ()
    # The fields of the model in this column and place, and those that apply to all the models.
    model_fields: Callable[[Study, Translator, Column, int], list[Field]] = lambda *_: []
    shared_fields: Callable[[Study, Translator], list[Field]] = lambda study, t: []
    # The ticks that change how all the models are judged.
    switches: Callable[[Study], Sequence[Setting[bool]]] = lambda _: ()
    # Settings that go by a model's place, and so are cleared when the models change.
    # The page's `follow_models` then gives each column its own again.
    by_place: Sequence[Setting[Any]] = ()
    # Its figures under the periods' line, with controls or without.
    over_time: Callable[[Study, Translator, bool], Content] = lambda study, t, has_controls: ""
    # The study in which warnings are looked for, so that they do not come and go with the slider.
    steady: Callable[[Study], Study] = lambda study: study


def shows_intervals(study: Study) -> bool:
    """Whether intervals are shown: always on the two tabs, and in a report if asked for."""
    return study[OPEN_TAB] in ("compare", "groups") or study[INTERVALS]


@derived
def offered(study: Study, evidence: Evidence) -> dict[str, Metric]:
    """The first model's metrics, the headline ones first."""
    groups = evidence.evaluator.metric_groups(study)
    metrics = {metric.key: metric for group in groups for metric in group.offered(study)}
    return {key: metrics[key] for key in (*evidence.evaluator.headline, *metrics) if key in metrics}


@derived
def headline(study: Study, evidence: Evidence) -> tuple[str, ...]:
    groups, keys = evidence.evaluator.metric_groups(study), evidence.evaluator.headline
    return tuple(key for key in keys if any(one.has_any((key,)) for one in groups))


@derived
def shown_key(study: Study, evidence: Evidence) -> str:
    """The metric of the verdict and of the groups' plot."""
    chosen = study[SHOWN_METRIC]
    is_usable = chosen and chosen in main_metrics(study, evidence)
    return chosen if chosen and is_usable else headline(study, evidence)[0]


def main_metrics(study: Study, evidence: Evidence) -> dict[str, Metric]:
    """The metrics that can be the main one. What only describes the data judges no model."""
    # The share of positives is still worth a look by group.
    spared = "prevalence" if study[OPEN_TAB] == "groups" else ""
    every = offered(study, evidence)
    return {key: one for key, one in every.items() if not one.describes_data or key == spared}


def has_test(study: Study, evidence: Evidence, key: str) -> bool:
    """Whether differences in this metric have a p-value, which needs independent rows."""
    is_tested = key in MCNEMAR_AMONG or offered(study, evidence)[key].interval.method == "delong"
    return is_tested and main_plan(study, evidence.evaluator).is_plain


def judged(study: Study, evidence: Evidence) -> list[tuple[Comparison, str]]:
    """Each comparison with the metric of its verdict: the chosen one, unless a model lacks it."""
    keys, evaluator = [shown_key(study, evidence), *headline(study, evidence)], evidence.evaluator
    each = [offered(model.study, evidence) for model in models(study, evaluator)]
    shared = next(place for place, key in enumerate(keys) if all(key in own for own in each))
    wanted = tuple(dict.fromkeys(keys[: shared + 1]))
    compared = comparisons(study, evaluator, wanted, shows_intervals(study))
    return [(one, next(key for key in wanted if key in one.differences)) for one in compared]


def table_keys(study: Study, evidence: Evidence) -> tuple[str, ...]:
    if study[ALL_METRICS]:
        return tuple(offered(study, evidence))
    return tuple(dict.fromkeys([*headline(study, evidence), shown_key(study, evidence)]))


def shown_models(study: Study, evidence: Evidence) -> list[Evaluated]:
    keys = table_keys(study, evidence)
    return evaluated_models(study, evidence.evaluator, keys, shows_intervals(study))


def baseline_keys(study: Study, evidence: Evidence) -> tuple[str, ...]:
    wanted = dict.fromkeys([shown_key(study, evidence), *_OF_EVERY_BASELINE])
    return tuple(key for key in wanted if key in offered(study, evidence))


def shown_baselines(study: Study, evidence: Evidence) -> list[Evaluated]:
    keys = baseline_keys(study, evidence)
    return evaluated_baselines(study, evidence.evaluator, keys, shows_intervals(study))
