"""What a result says about the engine that counted its rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context, Decimal

from metrics_core.engines.rounding import bounds
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study
from metrics_core.study.rows import COUNT
from metrics_core.tasks import TASKS

_UPWARDS = Context(prec=2, rounding=ROUND_CEILING)
# A refusal counts lines, each of which now stands for many rows.
_REWORDED = ("invalid_rows", "many_invalid", "invalid_cell", "more_invalid")


@dataclass(frozen=True)
class Counted:
    """How a dataset's lines were made. `decimals` and `averaged` name columns."""

    engine: str
    calculator: str
    separator: str | None
    lines: int
    limit: int
    has_own_counts: bool
    decimals: Mapping[str, int]
    rounding_was_asked: bool
    averaged: Sequence[str]
    guesses: Sequence[Message]

    def summary(self, summarise: Callable[[Study], Summary], study: Study) -> Summary:
        """The summary as the full table would give it, and what the engine did."""
        try:
            summary = _without_lines(summarise(study))
        except Refusal as refusal:
            details = list(dict.fromkeys(map(_reworded, refusal.details)))
            message, setting, choices = _reworded(refusal.message), refusal.setting, refusal.choices
            raise Refusal(message, details=details, setting=setting, choices=choices) from None
        evaluator = TASKS[self.calculator]().evaluator()
        whole, part = bounds(self.calculator, study, evaluator) if self.decimals else (None, None)
        record = {
            "name": self.engine.lower(),
            "lines": self.lines,
            "rounded": dict(self.decimals),
            "auc_bound": whole,
            "auc_bound_in_parts": part,
            "averaged": list(self.averaged),
        }
        known = {note.key for note in summary.notes}
        guesses = [note for note in self.guesses if note.key not in known]
        columns = dict(summary.columns)
        if not self.has_own_counts:
            del columns[COUNT]
        return replace(
            summary,
            columns=columns,
            facts={**summary.facts, "engine": record},
            notes=[*self._notes(whole, part), *guesses, *summary.notes],
        )

    def _notes(self, whole: float | None, part: float | None) -> Iterator[Message]:
        yield Message("engine.counted", engine=self.engine, rule=Rule.ENGINES)
        if self.averaged:
            yield Message("engine.averaged", columns=self.averaged)
        if self.decimals and not self.rounding_was_asked:
            yield Message("engine.over_the_limit", limit=self.limit)
        for decimals in dict.fromkeys(self.decimals.values()):
            columns = [name for name, own in self.decimals.items() if own == decimals]
            step = f"{Decimal(1).scaleb(-decimals):f}"
            yield Message("engine.rounded", columns=columns, step=step, rule=Rule.ENGINES)
        for key, bound in (("auc_bound", whole), ("auc_bound_in_parts", part)):
            if bound is not None:
                shown = _UPWARDS.create_decimal(repr(bound)).normalize()
                yield Message(f"engine.{key}", bound=f"{shown:f}")


def _without_lines(summary: Summary) -> Summary:
    parts = {
        kind: {name: _without_lines(member) for name, member in members.items()}
        for kind, members in summary.parts.items()
    }
    notes = [_reworded(note) for note in summary.notes if note.key != "note.counted"]
    return replace(summary, notes=notes, parts=parts)


def _reworded(message: Message) -> Message:
    """The message without line numbers, which would be those of the counts."""
    params = {
        name: _reworded(value) if isinstance(value, Message) else value
        for name, value in message.params.items()
    }
    subject = message.key.split(".")[-1]
    if "line_word" not in params and subject not in _REWORDED:
        return Message(message.key, **params)
    params.pop("line", None)
    return Message(f"engine.without_lines.{subject}", **params)
