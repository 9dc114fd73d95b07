"""The comparisons of models in words. They say what was tested, and never that two are equal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from metrics_core.inference.findings import Comparison, Difference
from metrics_core.views.report.prose import MOST_LISTED, Prose

_SHOWN = ("better", "worse", "higher", "lower")


class _Pair(NamedTuple):
    """Two models by name, and their difference. If it is significant, the higher comes first."""

    first: str
    second: str
    difference: Difference
    sign: int

    @property
    def p(self) -> float | None:
        return self.difference.test.p_holm if self.difference.test else None


def clauses(
    comparisons: Sequence[Comparison], key: str, prose: Prose, *, in_full: bool = True
) -> Iterator[str]:
    """A clause on the significant differences in one metric, and one on the others.

    Unless they are wanted `in_full`, those that are not significant share one P.
    """
    pairs = [
        _pair(one, one.differences[key], prose) for one in comparisons if key in one.differences
    ]
    shown = [one for one in pairs if one.difference.verdict in _SHOWN]
    others = [one for one in pairs if one.difference.verdict == "not_shown"]
    if not shown and not others:
        return
    words = _Clauses(prose, prose.metric(pairs[0].difference.metric), len(shown) + len(others))
    if shown:
        yield words.significant(shown, MOST_LISTED if in_full else MOST_LISTED // 2)
    if others:
        yield words.not_significant(others, MOST_LISTED if in_full else 1)


def _pair(comparison: Comparison, difference: Difference, prose: Prose) -> _Pair:
    first, second = map(prose.name, comparison.titles)
    if difference.verdict in _SHOWN and (difference.number or 0) < 0:
        return _Pair(second, first, difference, -1)
    return _Pair(first, second, difference, 1)


class _Clauses(NamedTuple):
    """Writes the clauses on one metric. `judged` is the number of pairs that have a verdict."""

    prose: Prose
    metric: str
    judged: int

    def significant(self, pairs: Sequence[_Pair], most: int) -> str:
        t, about = self.prose.t, {"metric": self.metric, "count": len(pairs)}
        if len(pairs) > most:
            sides = [dict.fromkeys(side) for side in zip(*(one[:2] for one in pairs), strict=True)]
            said = t("results.significant_count", **about, of=self.judged)
            if len(sides[0]) * len(sides[1]) == len(pairs) <= MOST_LISTED:
                first, second = map(self.prose.listed, sides)
                higher = t("results.higher", metric=self.metric, first=first, second=second)
                said = t("results.significant", **about, each=higher)
            return self.prose.bracketed(said, self._every_p(pairs))
        each = [
            t("results.higher", metric=self.metric, first=one.first, second=one.second)
            for one in pairs
        ]
        if len(pairs) == 1:
            said = t("results.significant", **about, each=each[0])
            return self.prose.bracketed(said, *self._grounds(pairs[0]))
        each = [
            self.prose.bracketed(text, *self._grounds(one))
            for text, one in zip(each, pairs, strict=True)
        ]
        return t("results.significant", **about, each=self.prose.clauses(each))

    def not_significant(self, pairs: Sequence[_Pair], most: int) -> str:
        t, about = self.prose.t, {"metric": self.metric, "count": len(pairs)}
        each = [t("results.pair", first=one.first, second=one.second) for one in pairs]
        if len(pairs) == 1:
            said = t("results.not_significant", **about, pairs=each[0])
            return self.prose.bracketed(said, *self._grounds(pairs[0]))
        if len(pairs) <= most:
            each = [
                self.prose.bracketed(text, *self._grounds(one))
                for text, one in zip(each, pairs, strict=True)
            ]
            return t("results.not_significant", **about, pairs=self._either(each))
        names = list(dict.fromkeys(name for one in pairs for name in one[:2]))
        if len(names) > MOST_LISTED or len(pairs) > MOST_LISTED:
            said = t("results.not_significant_count", **about, of=self.judged)
        else:
            if len(pairs) == len(names) * (len(names) - 1) // 2:
                each = [t("results.among", names=self.prose.listed(names))]
            elif len({one.first for one in pairs}) == 1:
                each = [t("results.against", first=names[0], others=self._either(names[1:]))]
            said = t("results.not_significant", **about, pairs=self._either(each))
        return self.prose.bracketed(said, self._every_p(pairs))

    def _either(self, pairs: Sequence[str]) -> str:
        *others, last = pairs
        return self.prose.t("results.pairs", others=others, last=last) if others else last

    def _every_p(self, pairs: Sequence[_Pair]) -> str:
        ps = [one.p for one in pairs if one.p is not None]
        if len(ps) < len(pairs):
            return self.prose.t("results.by_intervals")
        return self.prose.every_p(ps, adjusted=True)

    def _grounds(self, pair: _Pair) -> Iterator[str]:
        """The difference, its interval, Z and P, as they stand in brackets after a claim.

        The interval is left out beside Holm's or McNemar's P, which it could contradict.
        """
        prose, one, test = self.prose, pair.difference, pair.difference.test
        is_adjusted = bool(test and pair.p is not None and (self.judged > 1 or pair.p != test.p))
        if not is_adjusted and one.number is not None:
            value, interval = pair.sign * one.number, one.interval
            if interval and interval.bounds and pair.sign < 0:
                interval = replace(interval, bounds=(-interval.bounds[1], -interval.bounds[0]))
            yield prose.t("results.difference", value=prose.number(one.metric, value))
            is_of_test = test is None or test.name == "delong"
            yield prose.bounds(one.metric, value, interval) if is_of_test else ""
        if test and test.z is not None:
            yield prose.t("prose.z", value=prose.statistic(abs(test.z)))
        if pair.p is not None:
            yield prose.p(pair.p, adjusted=is_adjusted)
