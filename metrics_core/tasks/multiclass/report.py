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
from metrics_core.tasks.multiclass.inputs import source
from metrics_core.tasks.multiclass.page import overview
from metrics_core.tasks.multiclass.page.classes import CLASSES
from metrics_core.tasks.multiclass.text import SHOWN_IN_FULL
from metrics_core.views.components import Box, Card, Content
from metrics_core.views.report import outline
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Entry, Narration, Outline, Section
from metrics_core.views.translator import Translator

_MOST_ON_FIRST_PAGE = 8


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    if source(study) == "rows":
        yield Entry("aggregation", t("report.not_merged"))
    names = results.matrix(study).names
    yield Entry("classes", t("report.classes", classes=len(names), names=listed(names)))
    if places := results.places(study):
        yield Entry("order", " < ".join(listed(list(places))))


def _pictures(study: Study, t: Translator) -> Iterator[Section]:
    is_large = len(results.matrix(study).names) > _MOST_ON_FIRST_PAGE
    yield t("report.section.mistakes"), (_matrix if is_large else _confused)(study, t)
    yield t("multiclass.heading.classes"), CLASSES.table(study, t, None)


def _cards(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    overall = map(Card, [*results.overall(study), *results.of_order(study)])
    yield t("multiclass.heading.overall"), outline.bounded_cards(overall, summary, t)
    averages = (Card(result) for result in results.averages(study).results)
    yield t("multiclass.heading.averages"), outline.bounded_cards(averages, summary, t)
    of_rows = (Card(outline.without_terms(r)) for r in results.of_probabilities(study).results)
    yield t("multiclass.heading.probabilities"), outline.bounded_cards(of_rows, summary, t)


def _assumed(study: Study, t: Translator) -> list[Entry]:
    return [Entry("costs", t("report.equal_costs")), Entry("prevalence", t("report.class_mix"))]


def _conventions(study: Study) -> list[str]:
    given = results.probabilities(study)
    return ["averages", *(["probabilities", "log_loss"] if given else [])]


def _methods(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    yield t("methods.multiclass", classes=len(results.matrix(study).names))
    if places := results.places(study):
        yield t("methods.weighted_kappa", order=listed(list(places)))
    if results.probabilities(study):
        yield t("methods.class_probabilities", floor=study[LOG_FLOOR])


def _figure(study: Study, t: Translator) -> Content:
    """The first model's matrix or, where that would fill the page, its commonest mistakes."""
    is_large = len(results.matrix(study).names) > _MOST_ON_FIRST_PAGE
    return (_confused if is_large else _matrix)(study, t)


def _matrix(study: Study, t: Translator) -> Content:
    return Box("class-overview", Box("heat-figure", overview.matrix_section(study, t)))


def _confused(study: Study, t: Translator) -> Content:
    return Box("class-overview", Box("confused", overview.confused(study, t)))


def _inputs(study: Study) -> list[Setting[Any]]:
    settings: list[Setting[Any]] = [typed.INPUT]
    if study[typed.INPUT] == "typed":
        slots = typed.slots(study)
        settings += [typed.SLOTS, *map(typed.name_setting, slots)]
        settings += [typed.cell_setting(row, column) for row, column in product(slots, repeat=2)]
    return settings


def _redact(part: dict[str, Any]) -> None:
    """Drops a matrix that is too large to show. Each class's four counts stand in for it."""
    if len(part.get("class_names", ())) > SHOWN_IN_FULL:
        for key in ("matrix", "raw_matrix"):
            part.pop(key, None)


OUTLINE = Outline(
    _tested,
    _pictures,
    _cards,
    _assumed,
    _conventions,
    _methods,
    Narration(
        lambda _: ("accuracy", "macro_f1", "kappa", "kappa_quadratic", "macro_auc"),
        kinds=lambda study, t: t("results.class_count", count=len(results.matrix(study).names)),
    ),
    _figure,
    inputs=_inputs,
    views=(overview.SHARES_OF, overview.TRANSPOSED, CLASSES.order),
    redact=_redact,
)
