"""Reads the line `::: practice TOPIC… --seed week3 --each 4` as the address of a set."""

from collections.abc import Sequence

from metrics_core.practice.address import Address, address_of
from metrics_core.practice.kinds import TOPICS
from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.mistakes import unknown

_OPTIONS = ("--seed", "--each", "--variant")


def placed_address(words: Sequence[str], options: Sequence[str]) -> Address:
    # Commas too, since a teacher may copy the topics from a link.
    topics = " ".join(words).replace(",", " ").split()
    for topic in topics:
        if topic not in TOPICS:
            raise unknown("topic", topic, TOPICS)
    parts, rest = {"topics": ",".join(topics)}, list(options)
    while rest:
        option, equals, value = rest.pop(0).partition("=")
        if option not in _OPTIONS:
            raise unknown("practice_option", option, _OPTIONS)
        if not equals and (not rest or rest[0].startswith("--")):
            raise Refusal(Message("content.no_value", option=option))
        parts[option.removeprefix("--")] = value if equals else rest.pop(0)
    return address_of(parts)
