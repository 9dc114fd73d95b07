"""The report on predicted numbers. It has no scatter plot, whose dots are rows."""

from collections.abc import Iterator

from metrics_core.formula import Result
from metrics_core.inference.summary import Summary
from metrics_core.study import Study
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page.distribution import distribution, distribution_band
from metrics_core.tasks.regression.page.figures import measure, tolerance_text
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE
from metrics_core.tasks.regression.sample import roles, sample
from metrics_core.views.components.cards import Card, card
from metrics_core.views.report.outline import (
    Entry,
    Outline,
    Section,
    block,
    cards_html,
    columns_entry,
    without_terms,
)
from metrics_core.views.translator import Translator


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    yield columns_entry(t, label=[roles(study).label], predicted=roles(study).predicted)
    yield Entry("aggregation", t("report.not_merged"))
    yield Entry("measure", asked=MEASURE)


def _found(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    def shown(result: Result, *, measured: bool = False) -> Card:
        return card(without_terms(result), t, unit=measure(study) if measured else "")

    found = results.averages(study)
    averages = [
        *(shown(result, measured=True) for result in (found.mae, found.bias, found.rmse)),
        *map(shown, (found.mse, found.mape, found.r2, *results.scaled(study))),
    ]
    yield t("regression.averages"), cards_html(averages, summary, t)
    tail = [shown(result, measured=True) for result in results.quantiles(study)]
    tail += map(shown, results.beyond_tolerance(study))
    histogram = block("figure", distribution(study, t), distribution_band(study, t))
    yield (
        t("report.section.tail"),
        block("figures error-figures", histogram) + cards_html(tail, summary, t),
    )


def _assumed(study: Study, t: Translator) -> Iterator[Entry]:
    yield Entry("costs", t("report.symmetric_costs"))
    if study[TOLERANCE] is not None:
        yield Entry("tolerance", t("report.tolerance", size=tolerance_text(study)))
    if study[SCALE] is not None:
        yield Entry("scale", t("report.scale", size=study[SCALE]))
    yield Entry("range", t("report.range"))


def _methods(study: Study, t: Translator) -> Iterator[str]:
    yield t("methods.regression")
    if study[MEASURE]:
        yield t("methods.measure", measure=study[MEASURE])
    if skipped := results.mape_skipped(study):
        yield t("note.mape_skipped", count=skipped)
    if study[TOLERANCE] is not None:
        yield t("report.tolerance", size=tolerance_text(study))
    if study[SCALE] is not None:
        yield t("report.scale", size=study[SCALE])


OUTLINE = Outline(
    _tested,
    _found,
    _assumed,
    conventions=lambda _: ("error", "mape", "r2"),
    methods=_methods,
    tally=lambda study: sample(study).rows.tally,
)
