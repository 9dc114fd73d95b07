"""A summary with all the evidence that its settings ask for, worked to the end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from metrics_core import tasks
from metrics_core.formula import Undefined
from metrics_core.inference import options, questions
from metrics_core.inference.evaluator import adapter
from metrics_core.inference.findings import Comparison, Entry, Interval
from metrics_core.inference.intervals import begin_intervals
from metrics_core.inference.summary import Summary
from metrics_core.inference.work import Work
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.study.facets import BASELINE_COLUMN, GROUP

# To say anything about a baseline is to ask for the baselines.
_ASKING_FOR_BASELINES = (
    options.BASELINES,
    BASELINE_COLUMN,
    options.BASELINE_PREVALENCE,
    options.BASELINE_CLASS,
    *options.OF_FORECASTS,
)


def summarise(study: Study, task: str, plain: Callable[[Study], Summary]) -> Summary:
    rivals, intervals = questions.rivals(study, task), study[options.INTERVALS]
    own = [plain(one.study).joined(_cautions(one.study, task)) for one in rivals]
    compared, entries = _asked(study, task)
    if intervals:
        own = [_bounded(one.study, task, found) for one, found in zip(rivals, own, strict=True)]
    parts = {
        kind: {entry.name: entry.summary for entry in work.finish()}
        for kind, work in entries.items()
    }
    facts: dict[str, object] = {}
    notes = []
    if intervals:
        facts["intervals"] = {
            "level": study[options.LEVEL],
            "resamples": study[options.RESAMPLES],
            "seed": study[options.SEED],
        }
        notes += questions.interval_notes(study, task)
    if "groups" in parts:
        facts["groups_planned"] = study[options.PLANNED]
        notes += questions.group_notes(study, task)
    if compared is not None:
        parts = {"models": {one.name: of for one, of in zip(rivals, own, strict=True)}, **parts}
    comparisons = compared.finish() if compared else []
    return own[0].joined(
        Summary([], facts=facts, parts=parts, notes=notes, comparisons=comparisons)
    )


def steps(study: Study, task: str) -> Steps[None]:
    """All the long work behind the task's summary, which is then quick."""
    compared, entries = _asked(study, task)
    works: list[Work[Any]] = [*filter(None, [compared]), *entries.values()]
    if study[options.INTERVALS]:
        works = [*(_intervals(one.study, task) for one in questions.rivals(study, task)), *works]
    for finished, work in enumerate(works):
        for done in work.steps():
            yield (finished + (done or 0)) / len(works)


def _asked(study: Study, task: str) -> tuple[Work[Comparison] | None, dict[str, Work[Entry]]]:
    """Everything is asked for before anything is resampled, so that a refusal comes at once."""
    intervals, entries, compared = study[options.INTERVALS], {}, None
    if len(questions.rivals(study, task)) > 1:
        compared = questions.comparisons(study, task, None, intervals)
    if wants_baselines(study, task):
        entries["baselines"] = questions.baselines(study, task, None, intervals)
    if GROUP in tasks.task(task).settings and study[GROUP] is not None:
        entries["groups"] = questions.groups(study, task, None, intervals)
    return compared, entries


@derived
def _intervals(study: Study, task: str) -> Work[dict[str, Interval]]:
    """The model's own, then each class's."""
    kind = questions.depending(study, task)
    every = [(study, kind.families(study)), *kind.members(study).values()]
    return Work([partial(begin_intervals, *one, None) for one in every])


def wants_baselines(study: Study, task: str) -> bool:
    declared = tasks.task(task).settings
    return any(study[one] is not one.default for one in _ASKING_FOR_BASELINES if one in declared)


def _cautions(study: Study, task: str) -> Summary:
    return Summary([], notes=questions.cautions(study, task))


def _bounded(study: Study, task: str, summary: Summary) -> Summary:
    members, level = adapter(task).members(study), study[options.LEVEL]
    own, *others = _intervals(study, task).finish()

    def having(part: Summary, intervals: dict[str, Interval]) -> Summary:
        absent = Interval(None, level, reason=Message("no_interval.undefined"))
        undefined = [one.metric.key for one in part.results if isinstance(one.value, Undefined)]
        return replace(part, intervals=dict.fromkeys(undefined, absent) | intervals)

    if members:
        classes = summary.parts["classes"]
        bounded = {
            name: having(classes[name], found) for name, found in zip(members, others, strict=True)
        }
        summary = replace(summary, parts={**summary.parts, "classes": bounded})
    return having(summary, own)
