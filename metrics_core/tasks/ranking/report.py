"""The report on ranked lists. It names no query and lists no item."""

from collections.abc import Iterator

from metrics_core.inference.models import models
from metrics_core.inference.summary import Summary
from metrics_core.study import Study
from metrics_core.tasks.ranking import columns, judgements
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.page import k_chart
from metrics_core.tasks.ranking.page.evidence import EVIDENCE
from metrics_core.tasks.ranking.page.metrics_tab import relevant_items
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample
from metrics_core.views.components import Box, Card, Content
from metrics_core.views.report import outline
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Entry, Narration, Outline, Section
from metrics_core.views.translator import Translator


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    yield Entry("aggregation", _lists(study, t))
    yield Entry("relevant", _relevant(study, t))
    yield Entry("cutoff", f"K = {cutoff(study):,}")


def _cards(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    cards = (Card(outline.without_terms(result)) for result in summary.results)
    yield t("report.section.metrics"), outline.bounded_cards(cards, summary, t)


def _pictures(study: Study, t: Translator) -> Iterator[Section]:
    if models(study, EVIDENCE.evaluator)[1:]:
        yield t("ranking.k_chart.title"), Box("figures", _against_k(study, t))
    yield t("ranking.where.title"), relevant_items(study, t, titled=False)


def _figure(study: Study, t: Translator) -> Content:
    return (EVIDENCE.curves if models(study, EVIDENCE.evaluator)[1:] else k_chart.CHART)(study, t)


def _against_k(study: Study, t: Translator) -> Content:
    return Box("", [k_chart.CHART(study, t), k_chart.legend(study, t)])


def _assumed(study: Study, t: Translator) -> list[Entry]:
    known = "known" if study[columns.TOTAL_RELEVANT] else "listed"
    known = "judged" if judgements.is_judged(study) else known
    return [
        Entry("costs", t("report.rank_costs")),
        Entry("all_relevant", t(f"report.all_relevant.{known}")),
    ]


def _methods(estimates: Estimates) -> list[str]:
    study, t = estimates.study, estimates.prose.t
    return [_lists(study, t), _relevant(study, t), t("methods.ranking", k=cutoff(study))]


def _lists(study: Study, t: Translator) -> str:
    queries = len(sample(study).names)
    order = t("report.lowest_first" if columns.lower_first(study) else "report.highest_first")
    lists = t("report.queries", queries=queries) if queries > 1 else t("report.one_list")
    return t.paragraph([lists, order])


def _relevant(study: Study, t: Translator) -> str:
    grade = study[RELEVANT_FROM]
    return t("report.relevant_above_0") if grade is None else t("report.relevant_from", grade=grade)


OUTLINE = Outline(
    _tested,
    _pictures,
    _cards,
    _assumed,
    conventions=lambda _: ("rank_ties", "ndcg"),
    methods=_methods,
    narration=Narration(
        lambda _: ("ndcg_at_k", "precision_at_k", "recall_at_k", "mrr_at_k"),
        kinds=lambda study, t: t("results.queries", count=len(sample(study).names)),
    ),
    figure=_figure,
    # A query may be a person.
    redact=lambda part: part.pop("queries", None),
)
