"""The sentence that the Threshold tab opens on, as does a report that has costs."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.formula.numbers import Rounding, count_text, money_text, percent_text
from metrics_core.inference.findings import Interval
from metrics_core.study import Study, attempt
from metrics_core.study.split import part_in_use, part_name, split_column
from metrics_core.tasks.binary.daily import daily, rate_text
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.options import COST_UNIT, CURRENT_THRESHOLD
from metrics_core.tasks.binary.page.mode import counts, from_scores, from_table
from metrics_core.tasks.binary.page.threshold_tab.form import check_costs_and_limits
from metrics_core.tasks.binary.page.threshold_tab.money import money_results, saving_intervals
from metrics_core.tasks.binary.sample import score_text
from metrics_core.tasks.binary.threshold import (
    comparison,
    signed_threshold,
    threshold,
)
from metrics_core.views.components import Content, Remark
from metrics_core.views.result_text import with_minus
from metrics_core.views.translator import Translator

# A share has one decimal as a percentage.
_DECIMALS = 3


class Opening(NamedTuple):
    """Writes the sentence from the `results` on money and any of their `intervals`, by key."""

    study: Study
    t: Translator
    results: Mapping[str, Result]
    intervals: Mapping[str, Interval]

    def sentence(self) -> str:
        t = self.t
        with Rounding(_DECIMALS):
            *others, last = filter(None, [self._alerts(), self._caught(), *self._savings()])
        key = "opening.two_clauses" if len(others) == 1 else "opening.clauses"
        clauses = t(key, others=t("opening.comma").join(others), last=last) if others else last
        text = t("opening.sentence", where=self._where(), rule=self._subject(), clauses=clauses)
        return text if t.optional("prose.keeps_case") else text[0].upper() + text[1:]

    def money(self, value: float) -> str:
        return f"{_signed(value)} {self.study[COST_UNIT] or ''}".strip()

    def bounded(self, value: float, key: str, scale: float = 1) -> str:
        """An amount with any interval, both multiplied by the `scale`."""
        text, interval = self.money(value * scale), self.intervals.get(key)
        if interval is None or interval.bounds is None or interval.is_a_point:
            return text
        low, high = map(_signed, sorted(end * scale for end in interval.bounds))
        bounds = self.t("prose.bounds", percent=interval.percent, low=low, high=high)
        return self.t("prose.bracketed", text=text, inside=bounds)

    def number(self, key: str) -> float | None:
        return self.results[key].number if key in self.results else None

    def _where(self) -> str:
        study, t = self.study, self.t
        if not from_table(study):
            return ""
        split, by_day = split_column(study), daily(study)
        days = by_day and t("opening.days", count=by_day.days)
        if split is None:
            return t("opening.where.days", days=days) if days else ""
        kind = "from_date" if split.test_from else "part_days" if days else "part"
        part = part_name(part_in_use(study))
        return t(f"opening.where.{kind}", part=part, days=days, date=split.test_from)

    def _subject(self) -> str:
        if not from_scores(self.study):
            return self.t("opening.the_model")
        if math.isinf(cut := threshold(self.study)):
            return self.t("opening.flagging_nothing")
        return self.t("opening.rule", rule=rule_at(self.study, cut))

    def _alerts(self) -> str:
        t, matrix = self.t, counts(self.study)
        alerts, by_day = matrix.tp + matrix.fp, from_table(self.study) and daily(self.study)
        if by_day:
            mean = by_day.mean_alerts
            a_day = t("answer.alert_count", count=mean, size=rate_text(mean))
            return t("opening.alerts_a_day", alerts=a_day, total=count_text(alerts))
        in_all = t("answer.alert_count", count=alerts, size=count_text(alerts))
        return t("opening.alerts", alerts=in_all, share=percent_text(alerts / (sum(matrix) or 1)))

    def _caught(self) -> str:
        tp, _, fn, _ = counts(self.study)
        if not tp + fn:
            return ""
        share, amount = percent_text(tp / (tp + fn)), self.number("amount_recall")
        about = {"share": share, "tp": count_text(tp), "positives": count_text(tp + fn)}
        if amount is None:
            return self.t("opening.catches", **about)
        return self.t("opening.catches_amount", **about, amount=percent_text(amount))

    def _savings(self) -> Iterator[str]:
        study, t = self.study, self.t
        flags_nothing = from_scores(study) and math.isinf(threshold(study))
        if (cost := self.number("cost")) is not None and flags_nothing:
            yield t("opening.costs", amount=self.money(cost))
        elif (saving := self.number("saving")) is not None:
            yield self._saving(saving, "saving", t("opening.nothing"))
        if (saving := self.number("saving_vs_current")) is not None:
            cut = score_text(study, study[CURRENT_THRESHOLD] or 0.0)
            today = t("opening.today", threshold=with_minus(cut))
            yield self._saving(saving, "saving_vs_current", today)

    def _saving(self, saving: float, key: str, other: str) -> str:
        if not saving:
            return self.t("opening.same", other=other)
        amount = self.bounded(saving, key, math.copysign(1, saving))
        return self.t(
            "opening.saves" if saving > 0 else "opening.loses", amount=amount, other=other
        )


def answer(study: Study, t: Translator) -> Content:
    """What the threshold in use does and saves, and whether another was chosen."""
    is_sound = attempt(check_costs_and_limits, study)
    results = money_results(study) if is_sound else {}
    sentences = [Opening(study, t, results, saving_intervals(study) if results else {}).sentence()]
    chosen = attempt(choosing.chosen, study) if is_sound and from_scores(study) else None
    if chosen is not None and chosen.signed_score != signed_threshold(study):
        sentences.append(t("answer.chosen_elsewhere"))
    return Remark(t.paragraph(sentences), "answer")


def rule_at(study: Study, cut: float) -> str:
    """Such as "score ≥ 0.25", with every digit, since it is the rule to deploy."""
    sign, number = comparison(study, cut)
    return f"{records.flagged_quantity(study)} {sign} {with_minus(number)}"


def _signed(amount: float) -> str:
    return with_minus(money_text(amount))
