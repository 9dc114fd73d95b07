"""Evaluates the first model in each day, week or month (rule 33)."""

from dataclasses import replace

from metrics_core.inference.evaluator import Evaluator, Keys
from metrics_core.inference.groups import evaluated_groups, named_members
from metrics_core.inference.intervals import method_of
from metrics_core.inference.models import Evaluated
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.plans import main_plan
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.facets import of_member
from metrics_core.study.periods import periods
from metrics_core.study.split import over_all_parts, split_column
from metrics_core.study.time_options import EVERY

# Beyond this many periods, only the main metric is resampled in each.
_MOST_RESAMPLED = 20


def period_studies(study: Study, evaluator: Evaluator) -> dict[str, Study]:
    """The study of each period that has rows, in order of time. Empty unless asked for."""
    if study[EVERY] is None:
        return {}
    whole = over_all_parts(study) if evaluator.rows(study) else study
    names = named_members(whole, evaluator, EVERY)[0]
    return {name: of_member(whole, EVERY, code) for code, name in names.items()}


def evaluated_periods(
    study: Study, evaluator: Evaluator, keys: Keys, with_intervals: bool
) -> list[Evaluated] | None:
    """The first model in each period. It is None while the job for the values is unfinished."""
    if not period_studies(study, evaluator):
        return []
    whole = over_all_parts(study)
    return evaluated_groups(whole, evaluator, keys, with_intervals, compared=False, role=EVERY)


@derived
def monitored(study: Study, evaluator: Evaluator) -> dict[str, Summary]:
    """For each period, whether it is incomplete, and what the task follows beside its metrics."""
    studies = period_studies(study, evaluator)
    own, every = evaluator.monitor(study, studies), periods(study)
    return {
        name: Summary([], facts={"incomplete": every[name].is_incomplete}).joined(
            own.get(name, Summary([]))
        )
        for name in studies
    }


def summarise_periods(study: Study, evaluator: Evaluator) -> Summary:
    """Every metric in every period, as the part "periods"."""
    every = evaluated_periods(study, evaluator, None, False) or []
    summaries = {one.name: one.summary for one in every}
    if study[INTERVALS]:
        for one in evaluated_periods(study, evaluator, _bounded_keys(study, evaluator), True) or ():
            summaries[one.name] = replace(summaries[one.name], intervals=one.summary.intervals)
    more = monitored(study, evaluator)
    joined = {name: summary.joined(more[name]) for name, summary in summaries.items()}
    return Summary([], parts={"periods": joined}, notes=period_notes(study, evaluator))


def period_notes(study: Study, evaluator: Evaluator) -> list[Message]:
    """Which rows the periods hold, and which periods the table covers only in part."""
    notes = [Message("periods.all_parts", rule=Rule.PERIODS)] if split_column(study) else []
    for name in period_studies(study, evaluator):
        if (period := periods(study)[name]).is_incomplete:
            first, last = str(period.days[0]), str(period.days[-1])
            dates = Message("periods.between", first=first, last=last) if first != last else first
            about = {"period": period_title(study, name), "dates": dates}
            notes.append(Message("periods.incomplete_note", **about, rule=Rule.PERIODS))
    return notes


def period_title(study: Study, name: str) -> Message:
    """A period in a sentence, such as "the week from 2026-06-01"."""
    return Message(f"periods.title.{study[EVERY]}", name=period_label(study, name))


def period_label(study: Study, name: str) -> str:
    """A period on an axis or in a table."""
    return name.rpartition("-")[0] if study[EVERY] == "month" else name


def _bounded_keys(study: Study, evaluator: Evaluator) -> Keys:
    """The metrics that get intervals. To resample each of them in many periods would take hours."""
    plan, groups = main_plan(study, evaluator), evaluator.metric_groups(study)
    if len(period_studies(study, evaluator)) <= _MOST_RESAMPLED and not plan.is_of_large_table:
        return None
    metrics = {metric.key: metric for group in groups for metric in group.offered(study)}
    main = next(key for key in evaluator.headline if key in metrics)
    closed = (key for key, one in metrics.items() if method_of(one, plan) != "bootstrap")
    return tuple(dict.fromkeys([main, *closed]))
