"""The report on ranked lists. It names no query and lists no item."""

from collections.abc import Iterator

from metrics_core.inference.summary import Summary
from metrics_core.study import Study
from metrics_core.tasks.ranking import columns
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.page import k_chart as course
from metrics_core.tasks.ranking.page.metrics_tab import whereabouts
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample
from metrics_core.views.components.cards import card
from metrics_core.views.markup import parse
from metrics_core.views.report.outline import (
    Entry,
    Outline,
    Section,
    block,
    cards_html,
    columns_entry,
    paragraph,
    without_terms,
)
from metrics_core.views.translator import Translator


def _tested(study: Study, t: Translator) -> Iterator[Entry]:
    used, query = columns.roles(study), columns.query_column(study)
    yield columns_entry(t, label=[used.label], score=used.scores, query=[query] if query else [])
    yield Entry("aggregation", _lists(study, t))
    yield Entry("relevant", _relevant(study, t))
    yield Entry("cutoff", f"K = {cutoff(study):,}")


def _found(study: Study, summary: Summary, t: Translator) -> Iterator[Section]:
    cards = (card(without_terms(result), t) for result in summary.results)
    yield t("report.section.metrics"), cards_html(cards, summary, t)
    chart = block("figure", course.chart(study, t), course.marker(study, t))
    yield t("ranking.course.title"), block("figures", block("", chart, course.key(study, t)))
    below_heading = parse(whereabouts(study, t)).elements[1:]
    yield t("ranking.where.title"), "".join(part.html() for part in below_heading)


def _assumed(study: Study, t: Translator) -> list[Entry]:
    known = "known" if study[columns.TOTAL_RELEVANT] else "listed"
    return [
        Entry("costs", t("report.rank_costs")),
        Entry("all_relevant", t(f"report.all_relevant.{known}")),
    ]


def _methods(study: Study, t: Translator) -> list[str]:
    return [_lists(study, t), _relevant(study, t), t("methods.ranking", k=cutoff(study))]


def _lists(study: Study, t: Translator) -> str:
    queries = len(sample(study).names)
    order = t("report.lowest_first" if columns.lower_first(study) else "report.highest_first")
    lists = t("report.queries", queries=queries) if queries > 1 else t("report.one_list")
    return paragraph(t, [lists, order])


def _relevant(study: Study, t: Translator) -> str:
    grade = study[RELEVANT_FROM]
    return t("report.relevant_above_0") if grade is None else t("report.relevant_from", grade=grade)


OUTLINE = Outline(
    _tested,
    _found,
    _assumed,
    conventions=lambda _: ("rank_ties", "ndcg"),
    methods=_methods,
    tally=lambda study: sample(study).rows.tally,
)
