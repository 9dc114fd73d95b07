"""Puts the Compare and Groups tabs together, and the report's sections on the same subjects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from metrics_core.inference.models import Model, models
from metrics_core.inference.options import INTERVALS, wants_baselines
from metrics_core.inference.plans import interval_notes
from metrics_core.problems import Message, Remedy, Rule
from metrics_core.study import Study
from metrics_core.study.facets import GROUP
from metrics_core.study.time_options import EVERY
from metrics_core.views.components import Box, Content, note_list
from metrics_core.views.evidence import (
    answers,
    compare_forms,
    comparisons,
    csv_files,
    group_forms,
    groups,
    periods,
    working,
)
from metrics_core.views.evidence.baselines import baselines_table
from metrics_core.views.evidence.cells import titled
from metrics_core.views.evidence.metrics_table import metrics_table, shows_every_interval
from metrics_core.views.evidence.model_table import model_table
from metrics_core.views.evidence.setup import ALL_METRICS, Evidence
from metrics_core.views.page.layout import Layered, Regions, Tab
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

T = TypeVar("T")

# The figures that `templates/tabs/compare.html` has room for.
_MOST_LAYERED = 2


@cache
def compare_tab(task: Task) -> Tab:
    parts: dict[str, Callable[[Study, Evidence, Translator], Content]] = {
        "compare-verdict": answers.of_models,
        "compare-grounds": comparisons.grounds,
        "compare-notes": _notes,
        "compare-curves": _plain_curves,
        "compare-distributions": lambda study, evidence, t: evidence.distributions(study, t),
        "compare-fit-notes": lambda study, evidence, t: evidence.fit_warnings(study, t),
        "compare-fits": lambda study, evidence, t: evidence.fits(study, t),
        "compare-forest": comparisons.forest_figure,
        "compare-table": _model_table,
        "compare-models": _every_interval,
        "compare-more": compare_forms.more_metrics,
        "compare-differences": comparisons.difference_tables,
        "compare-baselines": baselines_table,
        "compare-working": working.of_delong,
        "compare-metric-working": working.of_one_metric,
    }
    layered = {f"compare-curves-{place + 1}": _layer(task, place) for place in range(_MOST_LAYERED)}
    inputs = {
        "compare-fields": compare_forms.compare_fields,
        "compare-model-fields": compare_forms.model_fields,
        "compare-columns": compare_forms.column_picker,
        "compare-options": compare_forms.compare_options,
    }
    return Tab({**_regions(task, parts), **layered}, _regions(task, inputs), {}, "compare-problem")


@cache
def groups_tab(task: Task) -> Tab:
    parts = {
        "group-answer": answers.of_groups,
        "group-notes": groups.notes,
        "group-test": groups.test,
        "group-plots": groups.page_plots,
        "group-results": groups.page_tables,
        "period-answer": answers.of_periods_beside_groups,
        "period-line": _if_periods(periods.page_figures),
        "period-monitoring": _if_periods(periods.page_monitoring),
        "period-results": _if_periods(periods.page_table),
    }
    inputs = {"group-fields": group_forms.group_fields, "group-options": group_forms.group_options}
    exports = {
        "groups": _of(task, csv_files.groups_csv),
        "periods": _of(task, csv_files.periods_csv),
    }
    return Tab(_regions(task, parts), _regions(task, inputs), exports, "group-problem")


def report_sections(
    study: Study, evidence: Evidence, t: Translator, on_groups: Sequence[Message]
) -> Iterator[tuple[str, Content]]:
    """Each heading with its content, for what the settings ask for."""
    has_others = bool(models(study, evidence.evaluator)[1:])
    if has_others:
        forest = Box("evidence-figures", comparisons.forest_figure(study, evidence, t))
        yield t("compare.section"), [comparisons.difference_tables(study, evidence, t), forest]
    yield t("report.section.fits"), evidence.fits(study, t)
    if study[ALL_METRICS] or (study[INTERVALS] and not has_others):
        yield t("report.section.metrics"), metrics_table(study, evidence, t)
    if wants_baselines(study):
        yield t("setting.baselines.label"), baselines_table(study, evidence, t)
    if study[GROUP] and (every := groups.shown_groups(study, evidence)):
        # A plot of more groups than this would not fit on a sheet.
        plots = groups.plots(study, evidence, every, t) if len(every) <= groups.PAGE_SIZE else ""
        by_group = groups.tables(study, evidence, every, t)
        test = groups.test(study, evidence, t)
        yield t("tab.groups"), [note_list(on_groups), test, plots, *by_group]
    if study[EVERY]:
        yield t("periods.section"), periods.report_section(study, evidence, t)


def _if_periods(
    part: Callable[[Study, Evidence, Translator], Content],
) -> Callable[[Study, Evidence, Translator], Content]:
    return lambda study, evidence, t: part(study, evidence, t) if study[EVERY] else ""


def _regions(
    task: Task, parts: Mapping[str, Callable[[Study, Evidence, Translator], Content]]
) -> Regions:
    return {name: _of(task, part) for name, part in parts.items()}


def _of(
    task: Task, part: Callable[[Study, Evidence, Translator], T]
) -> Callable[[Study, Translator], T]:
    return lambda study, t: part(study, task.in_use(study).evidence(), t)


def _model_table(study: Study, evidence: Evidence, t: Translator) -> Content:
    return titled(model_table(study, evidence, t))


def _every_interval(study: Study, evidence: Evidence, t: Translator) -> Content:
    return metrics_table(study, evidence, t) if shows_every_interval(study, evidence) else ""


def _layer(task: Task, place: int) -> Layered:
    """One of the task's layered figures, if it has so many."""

    def own(study: Study) -> Sequence[Layered]:
        evidence = task.in_use(study).evidence()
        return evidence.layered_curves[place:] if models(study, evidence.evaluator)[1:] else ()

    return Layered(
        lambda study, t: own(study)[0].figure(study, t) if own(study) else "",
        lambda study, t: own(study)[0].overlay(study, t),
        lambda study, t: own(study)[0].file_legend(study, t),
    )


def _plain_curves(study: Study, evidence: Evidence, t: Translator) -> Content:
    return "" if evidence.layered_curves else _curves(study, evidence, t)


def _curves(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The models' curves together. A single model's are on the Metrics tab."""
    return evidence.curves(study, t) if models(study, evidence.evaluator)[1:] else ""


def _notes(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The other models' warnings. The first model's are at the top of the page already."""
    evaluator = evidence.evaluator
    cautions = [
        _of_model(model, caution, compare_forms.to_reverse(study, evidence, t, place))
        for place, model in enumerate(models(evidence.steady(study), evaluator)[1:])
        for caution in evaluator.cautions(model.study)
    ]
    return note_list([*cautions, *interval_notes(study, evaluator)])


def _of_model(model: Model, caution: Message, reversing: Remedy | None) -> Message:
    """A model's warning under its name. For an AUC under 0.5 it offers the other direction."""
    if reversing and caution.key == "note.worse_than_constant":
        return Message("compare.reversed", **caution.params, name=model.title, remedy=reversing)
    return Message("evidence.named_note", name=model.title, note=caution, rule=Rule.BASELINES)
