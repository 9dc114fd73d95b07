"""A summary with all the evidence that its settings ask for, worked to the end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from metrics_core.evaluation import tasks
from metrics_core.evaluation.evidence import options, questions
from metrics_core.evaluation.evidence.adapter import adapter
from metrics_core.evaluation.evidence.findings import Interval
from metrics_core.evaluation.evidence.intervals import begin_intervals
from metrics_core.evaluation.evidence.work import Work
from metrics_core.evaluation.study import Study
from metrics_core.evaluation.summary import Summary
from metrics_core.evaluation.variants import BASELINE_COLUMN, GROUP
from metrics_core.formula import Undefined
from metrics_core.problems import Message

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
    # Everything is asked for before anything is resampled, so that a refusal comes at once.
    compared = questions.comparisons(study, task, None, intervals) if rivals[1:] else None
    entries = {}
    if wants_baselines(study, task):
        entries["baselines"] = questions.baselines(study, task, None, intervals)
    if GROUP in tasks.task(task).settings and study[GROUP] is not None:
        entries["groups"] = questions.groups(study, task, None, intervals)
    if intervals:
        own = [_bounded(one.study, task, found) for one, found in zip(rivals, own, strict=True)]
    parts = {
        kind: {entry.name: entry.summary for entry in work.finish()}
        for kind, work in entries.items()
    }
    facts: dict[str, object] = {}
    notes = []
    if intervals:
        drawing = options.LEVEL, options.RESAMPLES, options.SEED
        facts["intervals"] = {setting.name: study[setting] for setting in drawing}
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


def wants_baselines(study: Study, task: str) -> bool:
    declared = tasks.task(task).settings
    return any(study[one] is not one.default for one in _ASKING_FOR_BASELINES if one in declared)


def _cautions(study: Study, task: str) -> Summary:
    return Summary([], notes=questions.cautions(study, task))


def _bounded(study: Study, task: str, summary: Summary) -> Summary:
    kind, level = adapter(task), study[options.LEVEL]
    members = kind.members(study)
    every = [(study, kind.families(study)), *members.values()]
    own, *others = Work([partial(begin_intervals, *one, None) for one in every]).finish()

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
