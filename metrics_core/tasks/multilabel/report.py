"""The report on sets of labels."""

from collections.abc import Iterator

from metrics_core.formula.numbers import full_text
from metrics_core.inference.summary import Summary
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.page.labels import LABELS
from metrics_core.tasks.multilabel.sample import has_scores
from metrics_core.views.components import Caption, Card, Content
from metrics_core.views.report import outline
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Entry, Narration, Outline, Section
from metrics_core.views.translator import Translator

_MOST_ON_FIRST_PAGE = 8


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    yield Entry("aggregation", t("report.not_merged"))
    names = results.label_names(study)
    yield Entry("labels", t("report.classes", classes=len(names), names=listed(names)))
    if (cut := results.threshold_in_force(study)) is not None:
        yield Entry("threshold", t("methods.one_threshold", threshold=full_text(cut)))


def _figure(study: Study, t: Translator) -> Content:
    """The first model's labels or, where those would fill the page, the commonest of them."""
    is_long = len(results.label_names(study)) > _MOST_ON_FIRST_PAGE
    shown = study.with_settings(**{LABELS.order.name: "support"}) if is_long else study
    table = LABELS.table(shown, t, _MOST_ON_FIRST_PAGE)
    return [Caption(t("multilabel.heading.commonest") if is_long else table.title), table]


def _pictures(study: Study, t: Translator) -> Iterator[Section]:
    if len(results.label_names(study)) > _MOST_ON_FIRST_PAGE:
        yield t("multilabel.heading.labels"), LABELS.table(study, t, None)


def _cards(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    sections = {"overall": results.overall, "averages": results.averages}
    for name, listed_results in (sections | {"scores": results.of_scores}).items():
        if cards := list(map(Card, listed_results(study))):
            yield t(f"multilabel.heading.{name}"), outline.bounded_cards(cards, summary, t)


def _assumed(study: Study, t: Translator) -> list[Entry]:
    return [Entry("costs", t("report.label_costs")), Entry("prevalence", t("report.label_mix"))]


def _conventions(study: Study) -> list[str]:
    return ["label_sets", "label_averages", *["threshold", "auc", "ap"] * has_scores(study)]


def _methods(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    yield t("methods.multilabel", labels=len(results.label_names(study)))
    if (cut := results.threshold_in_force(study)) is not None:
        yield t("methods.one_threshold", threshold=full_text(cut))
    if has_scores(study):
        yield t("methods.label_scores")


OUTLINE = Outline(
    _tested,
    _pictures,
    _cards,
    _assumed,
    _conventions,
    _methods,
    Narration(
        lambda _: ("micro_f1", "macro_f1", "subset_accuracy", "hamming_loss", "macro_auc"),
        kinds=lambda study, t: t("results.label_count", count=len(results.label_names(study))),
    ),
    _figure,
    views=(LABELS.order,),
)
