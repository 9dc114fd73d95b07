"""The tables and plots of both tabs, finished, for the report."""

from markupsafe import Markup

from metrics_core.inference.complete import wants_baselines
from metrics_core.inference.options import INTERVALS
from metrics_core.study import Study
from metrics_core.study.facets import GROUP
from metrics_core.views.evidence import comparisons, groups, scope
from metrics_core.views.evidence.baselines import baselines_table
from metrics_core.views.evidence.models import models_table
from metrics_core.views.evidence.overlays import overlaid
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def report_sections(study: Study, t: Translator, calculator: str) -> list[tuple[str, str]]:
    """Each heading with its HTML, for the evidence that the settings ask for."""
    study = study.with_settings(tab="")
    task = scope.task_of(study, calculator)
    verdicts, sections = comparisons.verdicts(study, task, t), []
    if study[INTERVALS] and not verdicts:
        sections.append((t("setting.intervals.label"), models_table(study, task, t)))
    if wants_baselines(study, task):
        sections.append((t("setting.baselines.label"), baselines_table(study, task, t)))
    if verdicts:
        figures = overlaid(study, task, t), comparisons.forest_figure(study, task, t)
        parts = (
            verdicts,
            fragment("evidence/figures", t, figures=figures),
            models_table(study, task, t),
            comparisons.difference_tables(study, task, t),
        )
        sections.append((t("compare.section"), Markup().join(parts)))
    if task != "counts" and study[GROUP] and (found := groups.work(study, task).finish()):
        # A plot of more groups than this would not fit on a sheet.
        plots = groups.plots(study, task, found, t) if len(found) <= groups.PAGE_SIZE else ""
        html = Markup().join([plots, *groups.tables(study, task, found, t)])
        sections.append((t("tab.groups"), html))
    return [(heading, html) for heading, html in sections if html]
