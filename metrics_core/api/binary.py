"""The Python API for two classes."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, Unpack

from metrics_core.api import arguments
from metrics_core.api.arguments import (
    Column,
    CountOptions,
    Language,
    Models,
    Options,
)
from metrics_core.api.classes import class_settings
from metrics_core.api.errors import InputError, input_errors
from metrics_core.api.frames import takes_data
from metrics_core.api.markers import CombinationResult, ThresholdInterval, threshold_interval_of
from metrics_core.api.results import TwoClassEvaluation
from metrics_core.metrics.binary.confusion import DEFAULT_BETA
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.study import Study
from metrics_core.study.columns import SCORE, references
from metrics_core.study.facets import BASELINE_COLUMN, COMBINED
from metrics_core.study.split import part_of
from metrics_core.tasks.binary import task
from metrics_core.tasks.binary.combination.findings import Combination, NoFit
from metrics_core.tasks.binary.daily import Daily
from metrics_core.tasks.binary.deciles import decile_columns
from metrics_core.tasks.binary.decisions import records
from metrics_core.tasks.binary.decisions.choosing import is_split
from metrics_core.tasks.binary.decisions.stability import Stability
from metrics_core.tasks.binary.model_thresholds import scored_models
from metrics_core.tasks.binary.options import COMBINE
from metrics_core.tasks.binary.quartiles import quartiles
from metrics_core.tasks.binary.sample import has_scores, sweep
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views.components import Content
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.translator import translator

# One for all the models, or each model's by its name.
Thresholds = float | Mapping[str, float]


class BinaryEvaluation(TwoClassEvaluation):
    """The metrics at one threshold and, where there are scores, over all thresholds."""

    @property
    def threshold(self) -> float | None:
        """None without scores, or where the best choice is to flag nothing."""
        value = self._summary.facts.get("threshold")
        return value if isinstance(value, int | float) else None

    @property
    def quartiles(self) -> Mapping[str, Mapping[str, float]]:
        """`q1`, `median` and `q3` of the scores, among the `positives` and the `negatives`."""
        return quartiles(self._scored())

    @property
    def threshold_interval(self) -> ThresholdInterval | None:
        """With `threshold_interval=True`, how far the chosen threshold moves between resamples."""
        own = self._summary.facts.get("threshold_interval")
        return threshold_interval_of(own, self._t) if isinstance(own, Stability) else None

    @property
    def daily(self) -> Daily | None:
        """With `time`: `days`, `mean_alerts`, `most_alerts`, `busiest_day` and `days_over`."""
        by_day = self._summary.facts.get("daily")
        return by_day if isinstance(by_day, Daily) else None

    @property
    def combination(self) -> CombinationResult | None:
        """With `combine=True`, the fit behind `models["combined"]`, or why there is none."""
        fit = self._summary.facts.get("combination")
        return CombinationResult(fit, self._t) if isinstance(fit, Combination | NoFit) else None

    @property
    def validation(self) -> Self:
        """The validation rows of a split, at the same threshold."""
        return self.part("validation")

    def part(self, name: str) -> Self:
        """One part of a split, such as "train", at the same threshold."""
        if not is_split(self._study):
            raise InputError(self._t("problem.needs_split"))
        rows = self._whole().facet(part=part_of(str(name)))
        if self._has_scores():
            thresholds = [_as_setting(threshold(model)) for model in scored_models(self._study)]
            fixed = arguments.raw_settings({"threshold": thresholds})
            rows = rows.with_settings(choose="", same_alerts="", threshold_interval="", **fixed)
        return self._of(task.TASK, rows)

    def at(self, threshold: Thresholds) -> Self:
        """The same data at another threshold. Nothing is read or sorted again."""
        self._scored()
        return self._of(task.TASK, _at(self._whole(), threshold))

    def rule(self) -> dict[str, Any]:
        """The threshold at full precision, how to apply it, and how it was chosen.

        >>> binary([1, 1, 0], [0.9, 0.4, 0.3], choose="f1").rule()["flag_if"]
        'score >= 0.4'
        """
        return records.rule(self._scored())

    def table(self) -> dict[str, list[Any]]:
        """Counts, rates and cost at every threshold, as columns for a data frame.

        The first row flags nothing and has no threshold. An undefined value is None.
        """
        with input_errors(self._t):
            return records.all_thresholds(self._scored())

    def deciles(self) -> dict[str, list[Any]]:
        """The decile table from the most positive scores down, as columns for a data frame.

        >>> binary([1, 0, 1, 0] * 5, range(20)).deciles()["rows"]
        [2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
        """
        return decile_columns(self._scored())

    def table_csv(self) -> str:
        return csv_text(self.table())

    def _curves(self) -> Content:
        from metrics_core.tasks.binary.page.overview import PR, ROC

        if not self._has_scores():
            return ""
        if "models" in self._summary.parts:
            return super()._curves()
        return [ROC(self._study, self._t), PR(self._study, self._t)]

    def _sweep(self) -> Sweep:
        return sweep(self._scored())

    def _has_scores(self) -> bool:
        return self._task is task.TASK and has_scores(self._study)

    def _scored(self) -> Study:
        if not self._has_scores():
            raise InputError(self._t("problem.needs_scores"))
        return self._study


@takes_data
def binary(
    labels: Column | None,
    scores: Models | None = None,
    *,
    predicted: Models | None = None,
    threshold: Thresholds | None = None,
    positive: object = None,
    lower_is_positive: bool | Iterable[str] = False,
    percent: bool = False,
    complement: bool | Iterable[str] = False,
    confidence_in: Column | None = None,
    detection_limits: Literal["order", "limit", "invalid"] | None = None,
    pair_classes: Mapping[Any, Any] | str | None = None,
    vector_classes: Iterable[Any] | str | None = None,
    beta: float = DEFAULT_BETA,
    weights: Column | None = None,
    count: Column | None = None,
    unit: Column | None = None,
    aggregate: Literal["max", "mean"] | None = None,
    split: Column | None = None,
    cost_fn: float | Column | None = None,
    cost_fp: float | Column | None = None,
    cost_alert: float | Column | None = None,
    amount: Column | None = None,
    current_threshold: float | None = None,
    cost_unit: str | None = None,
    choose: Literal["cost", "youden", "f1", "recall", "precision"] | None = None,
    capacity: float | str | None = None,
    daily_capacity: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_fpr: float | None = None,
    prevalence: float | None = None,
    reweight: bool = False,
    bins: int | None = None,
    binning: Literal["width", "count"] | None = None,
    log_floor: float | None = None,
    baseline_prevalence: float | None = None,
    same_alerts: bool = False,
    combine: bool = False,
    threshold_interval: bool = False,
    partial_fpr: float | None = None,
    partial_recall: float | None = None,
    skip_invalid: bool = False,
    language: Language = "en",
    **options: Unpack[Options],
) -> BinaryEvaluation:
    """Evaluate `scores`, or `predicted` labels, against the true `labels`.

    `positive` names the positive class where the labels do not (1/2, Good/Poor). Rows with a
    missing value are left out and counted; an invalid one raises `InputError`, unless
    `skip_invalid` leaves it out too.

    Scores may be in `percent`, be the `complement` of the positive class's probability, or be the
    `confidence_in` some predicted labels. `detection_limits` says how a score such as "<0.03" is
    read. `pair_classes` maps predicted classes to true ones, and `vector_classes` names the
    positions of scores such as "[0.2, 0.8]".

    Rows may have `weights`, stand for `count` identical rows, or be merged into one per `unit`
    by `aggregate`. `cost_fn`, `cost_fp` and `cost_alert`, for a miss, a false alarm and any alert,
    are numbers or columns. `amount` holds each row's amount, for `amount_recall`, and
    `current_threshold` is the one in use today, for `saving_vs_current`.
    `choose` finds the best threshold within `capacity` (alerts, or a share such as "2%"),
    `min_recall`, `min_precision` and `max_fpr`; with a `split` column it is chosen on the part
    `choose_on` and reported on the part `report_on`, by default validation and test.
    `prevalence` re-expresses precision and NPV; with `reweight` the negatives are weighted to
    reach it, and every result follows. `bins`, `binning` and `log_floor` set up
    calibration and log loss. `threshold_interval` repeats the choice in each resample, and
    `partial_fpr` or `partial_recall` gives the range of a partial AUC.

    Several models go in a mapping by their names, which `threshold` and `lower_is_positive` may
    then use, and `combine` adds their logistic regression as the model "combined". The other
    `options` include `data`, `intervals`, `baselines`, `group` and `require`. Intervals resample
    each `unit` whole.

    >>> binary(["ill", "ill", "well"], [3.2, 1.1, 1.4], positive="ill").auc.text
    '0.5000'
    """
    if labels is None and not options.get("truth_file"):
        raise TypeError("give labels or truth_file")
    if (scores is None) == (predicted is None):
        raise TypeError("give either scores or predicted")
    more, settings = arguments.split_options(options)
    outputs = {"score": arguments.models_in(scores), "predicted": arguments.models_in(predicted)}
    optional = {"weight": weights, "count": count, "unit": unit, "split": split}
    columns = {"label": labels, **outputs, "confidence_in": confidence_in, **more, **optional}
    columns["amount"] = amount
    amounts = {}
    for name, cost in (("cost_fn", cost_fn), ("cost_fp", cost_fp), ("cost_alert", cost_alert)):
        is_single = isinstance(cost, str) or getattr(cost, "ndim", None) == 0
        if isinstance(cost, Iterable) and not is_single:
            columns[name] = cost
        else:
            amounts[name] = cost
    study = arguments.study_of(
        columns,
        language,
        **amounts,
        **settings,
        baseline_prevalence=baseline_prevalence,
        positive=positive,
        lower_is_positive=arguments.score_names(columns["score"], lower_is_positive),
        percent=bool(percent),
        complement=arguments.score_names(columns["score"], complement),
        detection_limits=detection_limits,
        **class_settings(pair_classes, vector_classes),
        beta=beta,
        aggregate=aggregate,
        cost_unit=cost_unit,
        current_threshold=None if current_threshold is None else _as_setting(current_threshold),
        choose=choose,
        capacity=capacity,
        daily_capacity=daily_capacity,
        min_recall=min_recall,
        min_precision=min_precision,
        max_fpr=max_fpr,
        prevalence=prevalence,
        reweight=bool(reweight) or None,
        bins=bins,
        binning=binning,
        log_floor=log_floor,
        same_alerts=bool(same_alerts) or None,
        combine=bool(combine) or None,
        threshold_interval=bool(threshold_interval) or None,
        partial_fpr=partial_fpr,
        partial_recall=partial_recall,
        skip_invalid=bool(skip_invalid),
    )
    return BinaryEvaluation._of(task.TASK, study if threshold is None else _at(study, threshold))


def _at(study: Study, given: Thresholds) -> Study:
    if not isinstance(given, Mapping):
        return study.with_settings(**arguments.raw_settings({"threshold": _as_setting(given)}))
    models = references(study, SCORE)
    names = [*models, *study[BASELINE_COLUMN], *[COMBINED] * study[COMBINE]]
    if not given or set(given) != set(names[: max(len(given), len(models))]):
        t = translator(study.dataset.language, "python").worded_for(study)
        raise InputError(t("problem.thresholds_by_name", names=names))
    thresholds = [_as_setting(given[name]) for name in names[: len(given)]]
    return study.with_settings(**arguments.raw_settings({"threshold": thresholds}))


def _as_setting(threshold: float) -> float | str:
    """The curves start at an infinite threshold, which flags nothing."""
    return "∞" if threshold == math.inf else "-∞" if threshold == -math.inf else threshold


def counts(
    *,
    tp: int,
    fp: int,
    fn: int,
    tn: int,
    beta: float = DEFAULT_BETA,
    cost_fn: float | None = None,
    cost_fp: float | None = None,
    cost_alert: float | None = None,
    cost_unit: str | None = None,
    prevalence: float | None = None,
    baseline_prevalence: float | None = None,
    language: Language = "en",
    **options: Unpack[CountOptions],
) -> BinaryEvaluation:
    """Evaluate a confusion matrix.

    >>> counts(tp=0, fp=0, fn=100, tn=9900).precision.reason
    'TP + FP = 0: nothing was predicted positive.'
    """
    study = arguments.study_of(
        {},
        language,
        **arguments.split_options(options, of_rows=False)[1],
        baseline_prevalence=baseline_prevalence,
        tp=tp,
        fp=fp,
        fn=fn,
        tn=tn,
        beta=beta,
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        cost_alert=cost_alert,
        cost_unit=cost_unit,
        prevalence=prevalence,
    )
    return BinaryEvaluation._of(task.COUNTS, study)
