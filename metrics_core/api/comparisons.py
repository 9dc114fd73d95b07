"""Two models' paired differences, as Python results."""

from collections.abc import Mapping

from metrics_core.api.values import Numeric
from metrics_core.formula import Undefined
from metrics_core.inference.findings import Comparison, Verdict
from metrics_core.views.formats import evidence_tables, evidence_text
from metrics_core.views.translator import Translator


class DifferenceResult(Numeric):
    """One metric of the first model minus the same of the second, on the rows that both have."""

    def __init__(self, comparison: Comparison, key: str, t: Translator) -> None:
        self._comparison, self._key, self._t = comparison, key, t
        difference = comparison.differences[key]
        interval, test = difference.interval, difference.test
        self.interval: tuple[float, float] | None = interval.bounds if interval else None
        self.z: float | None = test.z if test else None
        self.p: float | None = test.p if test else None
        self.p_holm: float | None = test.p_holm if test else None
        self.verdict: Verdict = difference.verdict

    @property
    def value(self) -> float | Undefined:
        return self._comparison.differences[self._key].value

    @property
    def reason(self) -> str | None:
        """Why the value is undefined, or None if it is not."""
        return self._t.say(self.value.cause) if isinstance(self.value, Undefined) else None

    def __repr__(self) -> str:
        difference, t = self._comparison.differences[self._key], self._t
        lines = [evidence_text.difference_text(difference, t)]
        if difference.interval is not None:
            lines += evidence_text.interval_lines(difference.interval, difference.metric, t)
        if difference.test is not None:
            lines.append(evidence_text.paired_test_text(difference.test, t))
        return "\n".join([*lines, t.say(self._comparison.sentence(self._key))])


class ComparisonResult:
    """Two models' paired differences. Each is an attribute, such as `.auc`, and an item."""

    __iter__ = None

    def __init__(self, comparison: Comparison, t: Translator) -> None:
        self._comparison, self._t = comparison, t
        self.first, self.second = comparison.first, comparison.second
        self.metrics = {key: DifferenceResult(comparison, key, t) for key in comparison.differences}

    def __getattr__(self, key: str) -> DifferenceResult:
        metrics: Mapping[str, DifferenceResult] = self.__dict__.get("metrics", {})
        if key not in metrics:
            raise AttributeError(f"no difference in {key!r}; there are {', '.join(metrics)}")
        return metrics[key]

    def __getitem__(self, key: str) -> DifferenceResult:
        if key not in self.metrics:
            raise KeyError(f"no difference in {key!r}; there are {', '.join(self.metrics)}")
        return self.metrics[key]

    def __contains__(self, key: object) -> bool:
        return key in self.metrics

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.metrics]

    def __repr__(self) -> str:
        return "\n\n".join(evidence_tables.comparison_blocks(self._comparison, self._t))
