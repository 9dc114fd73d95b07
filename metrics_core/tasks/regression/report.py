"""The report on predicted numbers. It has no scatter plot, whose dots are rows."""

from collections.abc import Iterator

from metrics_core.formula import Result
from metrics_core.inference.models import models
from metrics_core.inference.summary import Summary
from metrics_core.study import Study
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page import figures
from metrics_core.tasks.regression.page.evidence import EVIDENCE
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE
from metrics_core.views.components import Box, Card, Content
from metrics_core.views.report import outline
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Entry, Narration, Outline, Section
from metrics_core.views.translator import Translator


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    yield Entry("aggregation", t("report.not_merged"))
    yield Entry("measure", asked=MEASURE)


def _cards(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    def shown(result: Result, *, measured: bool = False) -> Card:
        return Card(outline.without_terms(result), figures.measure(study) if measured else "")

    mae, mse, rmse, bias, mape, r2 = results.averages(study)
    averages = [
        *(shown(result, measured=True) for result in (mae, bias, rmse)),
        *map(shown, (mse, mape, r2, *results.scaled(study))),
    ]
    yield t("regression.averages"), outline.bounded_cards(averages, summary, t)
    tail = [shown(result, measured=True) for result in results.quantiles(study)]
    tail += map(shown, results.beyond_tolerance(study))
    yield t("report.section.tail"), outline.bounded_cards(tail, summary, t)


def _pictures(study: Study, t: Translator) -> Iterator[Section]:
    if models(study, EVIDENCE.evaluator)[1:]:
        yield t("report.section.errors"), Box("figures", _histogram(study, t))


def _figure(study: Study, t: Translator) -> Content:
    return (EVIDENCE.curves if models(study, EVIDENCE.evaluator)[1:] else _histogram)(study, t)


def _histogram(study: Study, t: Translator) -> Content:
    return figures.distribution(study, t)._replace(overlay=figures.distribution_band(study, t))


def _assumed(study: Study, t: Translator) -> Iterator[Entry]:
    yield Entry("costs", t("report.symmetric_costs"))
    if study[TOLERANCE] is not None:
        yield Entry("tolerance", t("report.tolerance", size=figures.tolerance_text(study)))
    if study[SCALE] is not None:
        yield Entry("scale", t("report.scale", size=study[SCALE]))
    yield Entry("range", t("report.range"))


def _methods(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    yield t("methods.regression")
    if study[MEASURE]:
        yield t("methods.measure", measure=study[MEASURE])
    if skipped := results.mape_skipped(study):
        yield t("note.mape_skipped", count=skipped)
    if study[TOLERANCE] is not None:
        yield t("report.tolerance", size=figures.tolerance_text(study))
    if study[SCALE] is not None:
        yield t("report.scale", size=study[SCALE])


OUTLINE = Outline(
    _tested,
    _pictures,
    _cards,
    _assumed,
    conventions=lambda _: ("error", "mape", "r2"),
    methods=_methods,
    narration=Narration(lambda _: ("mae", "rmse", "bias", "r2", "beyond_tolerance")),
    figure=_figure,
    redact=lambda part: part.pop("largest_errors", None),
)
