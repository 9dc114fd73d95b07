"""What the public functions return and raise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, Self

from metrics_core.evaluation.settings import Raw
from metrics_core.evaluation.study import Dataset, Study
from metrics_core.evaluation.summary import Summary, Task
from metrics_core.formula import Result, Undefined
from metrics_core.problems import Refusal
from metrics_core.views import result_text
from metrics_core.views.notebook import notebook_html
from metrics_core.views.refusals import refusal_text
from metrics_core.views.summary_json import notes, summary_json
from metrics_core.views.summary_text import summary_text
from metrics_core.views.words import LANGUAGES, Words, words

Language = Literal["en", "zh"]
# A list, a tuple, a NumPy array or a pandas column.
Column = Iterable[Any]


class InputError(ValueError):
    """The input gives no result. The message says what is wrong, where, and what settles it."""


class MetricResult:
    """One metric's value with its working. `print` it to see the whole equation."""

    def __init__(self, result: Result, t: Words) -> None:
        self._result, self._t = result, t

    @property
    def value(self) -> float | Undefined:
        """Unrounded. An `Undefined` cannot be used in arithmetic or turned into a float."""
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

    def __repr__(self) -> str:
        return result_text.equation_text(self._result, self._t)

    def _repr_html_(self) -> str:
        return notebook_html(Summary([self._result]), self._t)


class Evaluation:
    """All the metrics of one input. Each is an attribute, such as `.precision`."""

    def __init__(self, task: str, summary: Summary, t: Words, study: Study) -> None:
        self._task, self._summary, self._t, self._study = task, summary, t, study
        self.metrics: Mapping[str, MetricResult] = {
            result.metric.key: MetricResult(result, t) for result in summary.results
        }

    @classmethod
    def _of(cls, task: Task, study: Study) -> Self:
        t = words(study.dataset.language, "python")
        with input_errors(t):
            return cls(task.name, task.summarise_checked(study), t, study)

    @property
    def notes(self) -> list[str]:
        """What a reader should know, such as how many rows were left out."""
        return notes(self._summary, self._t)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return summary_json(self._task, self._summary, self._t)

    def __getattr__(self, key: str) -> MetricResult:
        metrics: Mapping[str, MetricResult] = self.__dict__.get("metrics", {})
        if key not in metrics:
            raise AttributeError(
                f"no metric {key!r} for this input; there are {', '.join(metrics)}"
            )
        return metrics[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.metrics]

    def __repr__(self) -> str:
        return summary_text(self._summary, self._t)

    def _repr_html_(self) -> str:
        return notebook_html(self._summary, self._t)


def study_of(columns: Mapping[str, Column | None], language: str, **settings: object) -> Study:
    """Python's input takes the same path as a file's, so both obey the same rules.

    Each column is named after the setting that gives it its role. None leaves either out.
    """
    if language not in LANGUAGES:
        raise InputError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")
    given = {name: column for name, column in columns.items() if column is not None}
    roles = {name: name for name in given}
    return Study(Dataset(given, language), roles | raw_settings(settings))


def raw_settings(settings: Mapping[str, object]) -> dict[str, Raw]:
    return {name: _raw(value) for name, value in settings.items() if value is not None}


@contextmanager
def input_errors(t: Words) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise InputError(refusal_text(refusal, t)) from None


def _raw(value: object) -> Raw:
    if isinstance(value, list | tuple):
        return tuple(map(str, value))
    # `item` gives a NumPy scalar's exact value: a float32 prints rounded.
    plain = value.item() if hasattr(value, "item") else value
    return str(plain).lower() if isinstance(plain, bool) else str(plain)
