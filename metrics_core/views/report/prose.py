"""Numbers, names and lists as they stand in the running text of a paper."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metrics_core.formula import Metric
from metrics_core.formula.numbers import (
    RESULT_DECIMALS,
    Rounding,
    intermediate_text,
    percent_text,
    result_text,
)
from metrics_core.inference.findings import Interval
from metrics_core.inference.options import LEVEL
from metrics_core.inference.significance import alpha_of
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.views.formats.evidence_text import OPEN_ENDS, p_text
from metrics_core.views.result_text import metric_name, value_digits, value_suffix, with_minus
from metrics_core.views.translator import Translator

_DECIMALS = 3
# A sentence that lists more than this is not read, so it gives a count or a range.
MOST_LISTED = 6


class Prose(NamedTuple):
    """Writes the parts of one study's sentences. `k` is the length at which lists were cut."""

    study: Study
    t: Translator
    k: object = None

    @property
    def alpha(self) -> float:
        """The level of the tests, which goes with that of the intervals."""
        return alpha_of(self.study[LEVEL])

    def name(self, title: str | Message) -> str:
        """A model's title. Ours may have another form inside a sentence."""
        own = isinstance(title, Message) and self.t.optional(f"prose.{title.key}")
        return own or self.t.name(title)

    def metric(self, metric: Metric) -> str:
        """The metric's name inside a sentence, where only people and acronyms have capitals."""
        name = self.t.optional(f"prose.metric.{metric.key}") or metric_name(metric, self.t)
        if name.endswith("@K"):
            return f"{name.removesuffix('K')}{self.k or 'K'}"
        first = name.split()[0]
        is_plain = first[1:].isalpha() and first[1:].islower()
        is_person = first in self.t.optional("prose.people").split()
        return name[0].lower() + name[1:] if is_plain and not is_person else name

    def number(self, metric: Metric, value: float, *, like: float | None = None) -> str:
        """A proportion as a percentage, and others to three decimals unless `like` is small."""
        is_bounded = all(map(math.isfinite, metric.range))
        is_small = not is_bounded and 0 < abs(value if like is None else like) < 0.1
        with Rounding(RESULT_DECIMALS if is_small else _DECIMALS):
            if metric.kind == "proportion" and not metric.key.endswith("_at_k"):
                digits = percent_text(value)
            else:
                digits = value_digits(metric, value) + value_suffix(metric)
        return with_minus(digits)

    def statistic(self, value: float) -> str:
        with Rounding(_DECIMALS):
            return with_minus(result_text(value))

    def value(self, summary: Summary, key: str) -> str:
        result = summary.result(key)
        if result is None or result.number is None:
            return self.t("undefined.word")
        return self.number(result.metric, result.number)

    def bounds(self, metric: Metric, value: float, interval: Interval | None) -> str:
        """Such as "95% CI 0.630 to 0.833". It is empty unless the interval has some width."""
        if interval is None or interval.bounds is None or interval.is_a_point:
            return ""
        low, high = (
            with_minus(OPEN_ENDS.get(end) or self.number(metric, end, like=value))
            for end in interval.bounds
        )
        return self.t("prose.bounds", percent=interval.percent, low=low, high=high)

    def estimate(self, summary: Summary, key: str, *more: str) -> str:
        """The value, with its interval and any `more` in brackets."""
        result, bounds = summary.result(key), ""
        if result is not None and result.number is not None:
            bounds = self.bounds(result.metric, result.number, summary.intervals.get(key))
        return self.bracketed(self.value(summary, key), bounds, *more)

    def p(self, p: float, *, adjusted: bool = False) -> str:
        """Such as "P = 0.027". It has every digit that shows on which side of the level it is."""
        with Rounding(_DECIMALS):
            relation = p_text(p)
        decimals = _DECIMALS
        while relation[0] == "=" and (float(relation[1:]) < self.alpha) != (p < self.alpha):
            decimals += 1
            relation = f"= {result_text(p, decimals)}"
        return self.t("prose.adjusted_p" if adjusted else "prose.p", relation=relation)

    def every_p(self, ps: Sequence[float], *, adjusted: bool = False) -> str:
        """Such as "all P > 0.05", for p-values that lie on one side of the level."""
        if len(ps) == 1:
            return self.p(ps[0], adjusted=adjusted)
        sign = "<" if max(ps) < self.alpha else ">" if min(ps) > self.alpha else "≥"
        relation = f"{sign} {intermediate_text(self.alpha)}"
        return self.t("prose.all_adjusted_p" if adjusted else "prose.all_p", relation=relation)

    def bracketed(self, text: str, *details: str) -> str:
        inside = self.commas(details)
        return self.t("prose.bracketed", text=text, inside=inside) if inside else text

    def commas(self, parts: Iterable[str]) -> str:
        return self.t("prose.comma").join(filter(None, parts))

    def listed(self, items: Iterable[str]) -> str:
        """Such as "a, b and c"."""
        *others, last = items
        return self.t("prose.and", others=others, last=last) if others else last

    def clauses(self, parts: Sequence[str]) -> str:
        """Clauses side by side. English puts "and" before the last, and Chinese a comma."""
        if not parts[1:]:
            return "".join(parts)
        return self.t("prose.and_clause", others=self.commas(parts[:-1]), last=parts[-1])

    def sentence(self, *clauses: str) -> str:
        """The clauses as one sentence. In English each starts with a word of our own."""
        text = self.t("report.between_items").join(filter(None, clauses))
        if text and not self.t.optional("prose.keeps_case"):
            text = text[0].upper() + text[1:]
        return text and self.t("prose.sentence", text=text)
