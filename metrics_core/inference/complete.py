"""A task's summary with the intervals, comparisons, baselines, groups and periods asked for."""

from collections.abc import Sequence
from dataclasses import replace

from metrics_core.inference import options
from metrics_core.inference.baselines import evaluated_baselines
from metrics_core.inference.chance import chance_tests
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.evaluator import Evaluator, MetricGroup
from metrics_core.inference.findings import Interval
from metrics_core.inference.folds import over_folds
from metrics_core.inference.groups import evaluated_groups, group_notes
from metrics_core.inference.heterogeneity import KEY, heterogeneity
from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import groups_to_resample, models, results_of
from metrics_core.inference.parts import both_parts
from metrics_core.inference.periods import summarise_periods
from metrics_core.inference.plans import interval_notes
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Rule
from metrics_core.study import Study
from metrics_core.study.facets import COMMON_ROWS, GROUP
from metrics_core.study.time_options import EVERY


def complete_summary(study: Study, evaluator: Evaluator) -> Summary:
    with_intervals, compared = study[options.INTERVALS], models(study, evaluator)
    own = [
        evaluator.summarise(one.study)
        .joined(Summary([], notes=evaluator.cautions(one.study)))
        .joined(over_folds(one.study, evaluator, None))
        for one in compared
    ]
    if with_intervals:
        # A first pass resamples nothing, so that a refusal comes before the long work.
        with study.dataset.deferring():
            _evidence(study, evaluator)
        own = [
            _with_intervals(one.study, evaluator, summary)
            for one, summary in zip(compared, own, strict=True)
        ]
    if len(compared) > 1:
        own = list(map(Summary.joined, own, _of_parts(study, evaluator)))
        by_name = {one.name: summary for one, summary in zip(compared, own, strict=True)}
        own[0] = own[0].joined(Summary([], parts={"models": by_name}))
    return own[0].joined(evaluator.describe_fits(study)).joined(_evidence(study, evaluator))


def _of_parts(study: Study, evaluator: Evaluator) -> list[Summary]:
    """For each model, its results on both parts of a split."""
    parts, by_model = both_parts(study, evaluator), []
    for of_parts in zip(
        *(models(rows, evaluator) for rows in (study, *parts.values())), strict=True
    ):
        each = {}
        for name, model in zip(parts, of_parts[1:], strict=True):
            groups = groups_to_resample(evaluator.metric_groups(model.study), None)
            summary = results_of(model.study, evaluator, None, groups * study[options.INTERVALS])
            each[name] = summary.joined(over_folds(model.study, evaluator, None))
        by_model.append(Summary([], parts={"parts": each} if len(each) > 1 else {}))
    return by_model


def _evidence(study: Study, evaluator: Evaluator) -> Summary:
    with_intervals = study[options.INTERVALS]
    compared = comparisons(study, evaluator, None, with_intervals)
    facts: dict[str, object] = {}
    members, notes = {}, []
    if with_intervals:
        facts["intervals"] = {setting.name: study[setting] for setting in options.OF_RESAMPLING}
        notes += interval_notes(study, evaluator)
    if options.wants_baselines(study):
        members["baselines"] = evaluated_baselines(study, evaluator, None, with_intervals)
    if study[GROUP] is not None:
        members["groups"] = evaluated_groups(study, evaluator, None, with_intervals) or []
        facts["groups_planned"] = study[options.PLANNED]
        notes += group_notes(study, evaluator)
        if between := heterogeneity(study, evaluator, members["groups"]):
            facts["heterogeneity"] = {KEY: between}
    if study[COMMON_ROWS] and compared:
        notes.append(Message("note.common_rows", rule=Rule.SEVERAL_MODELS))
    parts = {kind: {one.name: one.summary for one in each} for kind, each in members.items()}
    summary = Summary([], facts=facts, parts=parts, notes=notes, comparisons=compared)
    return summary.joined(summarise_periods(study, evaluator)) if study[EVERY] else summary


def _with_intervals(study: Study, evaluator: Evaluator, summary: Summary) -> Summary:
    """The summary with the model's intervals, and those of each class."""
    absent = Interval(None, study[options.LEVEL], reason=Message("no_interval.undefined"))

    def bounded(part: Summary, of: Study, groups: Sequence[MetricGroup]) -> Summary:
        undefined = [one.metric.key for one in part.results if one.number is None]
        return replace(
            part, intervals=dict.fromkeys(undefined, absent) | intervals(of, groups, None)
        )

    if classes := evaluator.classes(study):
        kind = evaluator.class_part
        parts = {name: bounded(summary.parts[kind][name], *classes[name]) for name in classes}
        summary = replace(summary, parts={**summary.parts, kind: parts})
    summary = bounded(summary, study, evaluator.metric_groups(study))
    return replace(summary, against_chance=chance_tests(study, evaluator, summary))
