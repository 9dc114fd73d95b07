"""Reads the line `::: practice TOPIC… --seed week3 --each 4` as the address of a set."""

from collections.abc import Sequence

from metrics_core.practice.address import Address, address_of
from metrics_core.practice.kinds import TOPICS
from metrics_core.publish.lessons.data import read_options
from metrics_core.publish.lessons.mistakes import unknown

_OPTIONS = ("--seed", "--each", "--variant")


def placed_address(words: Sequence[str], options: Sequence[str]) -> Address:
    # Commas too, since a teacher may copy the topics from a link.
    topics = " ".join(words).replace(",", " ").split()
    for topic in topics:
        if topic not in TOPICS:
            raise unknown("topic", topic, TOPICS)
    given = read_options(options, _OPTIONS, "practice_option")
    parts = {option.removeprefix("--"): value for option, value in given}
    return address_of({"topics": ",".join(topics), **parts})
