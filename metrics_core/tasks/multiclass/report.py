"""The report on several classes, from rows or from a matrix."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from metrics_core.inference.summary import Summary
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.settings import Setting
from metrics_core.tasks.multiclass import results, typed
from metrics_core.tasks.multiclass.page import overview
from metrics_core.tasks.multiclass.page.class_table import CLASS_ORDER, class_table
from metrics_core.tasks.multiclass.sample import roles
from metrics_core.views.components.cards import card
from metrics_core.views.markup import parse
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
    if results.source(study) == "rows":
        used = roles(study)
        yield columns_entry(
            t, label=[used.label], predicted=used.predicted, probability=used.probabilities
        )
        yield Entry("aggregation", t("report.not_merged"))
    names = results.matrix(study).names
    yield Entry("classes", t("report.classes", classes=len(names), names=listed(names)))


def _found(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    matrix = block("heat-figure", overview.heat_map(study, t))
    picture = block("class-overview", matrix, block("confused", overview.confused(study, t)))
    overall = cards_html((card(result, t) for result in results.overall(study)), summary, t)
    yield t("multiclass.heading.overall"), picture + overall
    table = parse(class_table(study.with_settings(every_class="true"), t))
    yield t("multiclass.heading.classes"), block("scroller", next(table.find("table")).html())
    averages = (card(result, t) for result in results.averages(study).results)
    yield t("multiclass.heading.averages"), cards_html(averages, summary, t)
    of_rows = (card(without_terms(r), t) for r in results.of_probabilities(study).results)
    yield t("multiclass.heading.probabilities"), cards_html(of_rows, summary, t)


def _assumed(study: Study, t: Translator) -> list[Entry]:
    return [Entry("costs", t("report.equal_costs")), Entry("prevalence", t("report.class_mix"))]


def _conventions(study: Study) -> list[str]:
    given = results.given_probabilities(study)
    return ["averages", *(["probabilities", "log_loss"] if given else [])]


def _methods(study: Study, t: Translator) -> Iterator[str]:
    yield t("methods.multiclass", classes=len(results.matrix(study).names))
    if results.given_probabilities(study):
        yield t("methods.class_probabilities", floor=study[LOG_FLOOR])


def _page_settings(study: Study) -> list[Setting[Any]]:
    found: list[Setting[Any]] = [typed.INPUT, overview.SHARES_OF, overview.TRANSPOSED, CLASS_ORDER]
    if study[typed.INPUT] == "typed":
        slots = typed.slots(study)
        found += [typed.SLOTS, *map(typed.name_setting, slots)]
        found += [typed.cell_setting(row, column) for row, column in product(slots, repeat=2)]
    return found


OUTLINE = Outline(_tested, _found, _assumed, _conventions, _methods, results.tally, _page_settings)
