"""A mistake in a page is a `Refusal` that names its file and line."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.views.translator import option_name

_MOST_LISTED = 40


class Place(NamedTuple):
    """A line of a source file."""

    file: Path
    line: int = 1

    def mistake(self, what: Message, details: Sequence[Message] = ()) -> Refusal:
        message = Message("content.at", file=str(self.file), line=self.line, what=what)
        return Refusal(message, details=details)


@contextmanager
def at(place: Place) -> Iterator[None]:
    """Adds this place to any refusal or system error raised inside."""
    try:
        yield
    except Refusal as refusal:
        details = list(refusal.details)
        if refusal.setting and "setting" not in refusal.message.params:
            key = "hint.choose" if refusal.choices else "hint.set"
            choices = refusal.choices[:_MOST_LISTED]
            details.append(Message(key, setting=option_name(refusal.setting), choices=choices))
        raise place.mistake(refusal.message, details) from None
    except OSError as error:
        raise place.mistake(Message("problem.system", cause=error.strerror)) from None


def together(mistakes: Sequence[Refusal]) -> Refusal:
    """One refusal that lists all the mistakes."""
    if len(mistakes) == 1:
        return mistakes[0]
    details = [message for mistake in mistakes for message in (mistake.message, *mistake.details)]
    return Refusal(Message("content.mistakes", count=len(mistakes)), details=details)


def unknown(kind: str, name: str, known: Collection[str]) -> Refusal:
    """A refusal of an unknown name that suggests the nearest, or else lists them all."""
    if near := get_close_matches(name, known, n=1):
        advice = [Message("content.did_you_mean", name=near[0])]
    else:
        advice = [Message("content.known", names=list(known)[:_MOST_LISTED])] if known else []
    return Refusal(Message(f"content.unknown.{kind}", name=name), details=advice)
