"""What a report with costs opens on: the rule to deploy, what it saves, and how sure that is."""

import math
from collections.abc import Iterator

from metrics_core.formula.numbers import Rounding, percent_text
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.split import split_column
from metrics_core.tasks.binary import options
from metrics_core.tasks.binary.daily import daily, rate_text
from metrics_core.tasks.binary.decisions import choosing, outcomes
from metrics_core.tasks.binary.decisions.cheapest import near_best_notes
from metrics_core.tasks.binary.decisions.ledgers import has_costs
from metrics_core.tasks.binary.page.mode import from_scores, from_table
from metrics_core.tasks.binary.page.threshold_tab.answer import Opening, rule_at
from metrics_core.tasks.binary.page.threshold_tab.cards import priced_card
from metrics_core.tasks.binary.page.threshold_tab.money import SAVINGS, money_results
from metrics_core.tasks.binary.paragraphs import narration, thresholds
from metrics_core.tasks.binary.plan import plan
from metrics_core.tasks.binary.sample import sweep
from metrics_core.tasks.binary.threshold import signed_threshold
from metrics_core.views.components import Cell, Content, Row, Table, fragment
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.exports.options import JOURNAL_DECIMALS
from metrics_core.views.formats.evidence_text import bracketed
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

_COLUMNS = ("alerts", "precision", "recall", "amount_recall", "cost", "saving")


def is_about_a_decision(study: Study) -> bool:
    of_rows = study[options.AMOUNT] or study[options.DAILY_CAPACITY] is not None
    return has_costs(study) or (from_table(study) and bool(of_rows))


def opening(study: Study, summary: Summary, t: Translator) -> Content:
    if not is_about_a_decision(study):
        return ""
    writer = Opening(study, t, money_results(study), summary.intervals)
    with Rounding(JOURNAL_DECIMALS):
        table = _alternatives(study, summary, t) if from_scores(study) else ""
    grounds = [*_savings(writer), *(_choice(study, t) if from_scores(study) else ())]
    if from_table(study) and (by_day := daily(study)) and not by_day.days_over:
        grounds.append(t.say(by_day.sentence))
    return fragment("report/decision", sentence=writer.sentence(), table=table, grounds=grounds)


def cautions(study: Study) -> Iterator[Message]:
    """What a mean over the days hides: those over capacity, and rows that come in bursts."""
    if not is_about_a_decision(study) or (by_day := daily(study)) is None:
        return
    if by_day.days_over:
        yield by_day.sentence
    if study[INTERVALS] and plan(study).drawn == "rows":
        yield Message("report.independent.rows")


def _alternatives(study: Study, summary: Summary, t: Translator) -> Table:
    """Flagging nothing, today's threshold and the report's, on the same rows."""
    writer, by_day = CellWriter(study, t), daily(study)
    results = [result for key in _COLUMNS if (result := summary.result(key))]
    results = [one for one in results if one.metric.kind != "money" or has_costs(study)]
    head = [Cell(t("committee.rule"))]
    for result in results:
        name = metric_name(result.metric, t)
        if by_day and result.metric.key == "alerts":
            name = t("committee.alerts_a_day")
        head.append(Cell(name, priced_card(study, result).unit))

    def row(name: str, cut: float, own: Summary | None = None) -> Row:
        own = own or Summary(outcomes.outcome(study, cut))
        values = {one.metric.key: _estimate(own, one.metric.key, writer) for one in results}
        if at_cut := daily(study, cut):
            values["alerts"] = Cell(rate_text(at_cut.mean_alerts))
        if cut == math.inf:
            values["precision"] = Cell("—")
        rule = "" if cut == math.inf else rule_at(study, sweep(study).orient(cut))
        return [Cell(name, rule), *values.values()]

    cut, nothing = signed_threshold(study), t("decision.flag_nothing")
    body = [] if cut == math.inf else [row(nothing, math.inf)]
    if (today := outcomes.todays_signed_score(study)) is not None:
        body.append(row(t("committee.today"), today))
    name = t("committee.chosen" if _is_chosen(study) else "committee.reported")
    body.append(row(nothing if cut == math.inf else name, cut, summary))
    levels = (one.percent for one in summary.intervals.values())
    notes = [t("committee.brackets", percent=percent) for percent in set(levels)]
    return Table(
        t("committee.alternatives"),
        [head],
        body,
        row_attributes={len(body) - 1: {"class": "aimed-at"}},
        scrolls=False,
        notes=[t.paragraph([narration.costs(study, t), *notes])],
    )


def _estimate(summary: Summary, key: str, writer: CellWriter) -> Cell:
    """A value above its interval. A share is a percentage, as in the opening sentence."""
    result, interval = summary.result(key), summary.intervals.get(key)
    if result is None or result.number is None or result.metric.kind != "proportion":
        return writer.estimate(summary, key)
    if interval is None or interval.bounds is None:
        return Cell(percent_text(result.number))
    low, high = map(percent_text, interval.bounds)
    return Cell(
        percent_text(result.number), bracketed((low, high)), "estimate bounds", bounds=(low, high)
    )


def _savings(writer: Opening) -> Iterator[str]:
    """Each saving by the day, and on which side of zero its interval lies."""
    study, t = writer.study, writer.t
    by_day = daily(study) if from_table(study) else None
    for key in SAVINGS:
        if not (saving := writer.number(key)):
            continue
        other, interval = t(f"committee.other.{key}"), writer.intervals.get(key)
        days = by_day.days if by_day else 1
        amount = writer.bounded(saving, key, math.copysign(1, saving) / days)
        kind = f"{'a_day' if by_day else 'in_all'}.{'saves' if saving > 0 else 'loses'}"
        sentences = [t(f"committee.{kind}", other=other, amount=amount)]
        if interval and interval.bounds and not interval.is_a_point:
            low, high = interval.bounds
            sentences.append(t("committee.shown" if low > 0 or high < 0 else "committee.not_shown"))
            sentences += map(t.say, interval.warnings)
        if by_day or sentences[1:]:
            yield t.paragraph(sentences)


def _choice(study: Study, t: Translator) -> Iterator[str]:
    if _is_chosen(study):
        split = split_column(study)
        kind = "all" if split is None else "by_date" if split.test_from else "part"
        about = {"grounds": choosing.grounds(study), "date": split and split.test_from}
        yield t(f"committee.chosen_on.{kind}", **about, **choosing.sides(study))
    yield from map(t.say, near_best_notes(study))


def _is_chosen(study: Study) -> bool:
    return thresholds.origin(study) in ("part", "all")
