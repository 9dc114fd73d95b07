"""One metric of an evaluation."""

from collections.abc import Iterable

from metrics_core.api.values import Numeric
from metrics_core.formula import Result, Undefined
from metrics_core.inference.summary import Summary
from metrics_core.views import result_text
from metrics_core.views.formats import evidence_text
from metrics_core.views.translator import Translator


class MetricResult(Numeric):
    """One metric's value with its working. It acts as its number, and prints as its equation."""

    def __init__(self, result: Result, t: Translator, summary: Summary | None = None) -> None:
        self._result, self._t, self._summary = result, t, summary or Summary([])
        self._interval = self._summary.intervals.get(result.metric.key)

    @property
    def value(self) -> float | Undefined:
        """The unrounded value. An `Undefined` cannot be used in arithmetic or made a float."""
        return self._result.value

    @property
    def text(self) -> str:
        """The value as a card shows it."""
        return result_text.value_text(self._result, self._t)

    @property
    def formula(self) -> str:
        return self._t.text.write(self._result.metric.expression)

    @property
    def steps(self) -> str:
        """The formula with the numbers put in, worked down to the value."""
        return result_text.steps_text(self._result, self._t)

    @property
    def reason(self) -> str | None:
        """Why the value is undefined, or None if it is not."""
        return self._t.say(self.value.cause) if isinstance(self.value, Undefined) else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """With `intervals=True`. Printing the metric gives the method, or why there is none."""
        return self._interval.bounds if self._interval else None

    @property
    def fold_mean(self) -> float | None:
        """With `fold`, the mean over the folds in which the metric is defined."""
        spread = self._summary.spreads.get(self._result.metric.key)
        return spread.mean if spread else None

    @property
    def fold_sd(self) -> float | None:
        """The sample standard deviation over those folds. It is no confidence interval."""
        spread = self._summary.spreads.get(self._result.metric.key)
        return spread.sd if spread else None

    @property
    def p_against_chance(self) -> float | None:
        """With `intervals=True`, an AUC's p-value against 0.5."""
        test = self._summary.against_chance.get(self._result.metric.key)
        return test.p if test else None

    def __repr__(self) -> str:
        equation = result_text.equation_text(self._result, self._t)
        return "\n".join([equation, *self._interval_lines()])

    def _repr_html_(self) -> str:
        from metrics_core.api.notebook import metric_html

        return metric_html(self._result, self._interval_lines(), self._t)

    def _interval_lines(self) -> Iterable[str]:
        if self._interval is not None and not isinstance(self.value, Undefined):
            yield from evidence_text.interval_lines(self._interval, self._result.metric, self._t)
        yield from evidence_text.further_lines(self._summary, self._result.metric, self._t)
