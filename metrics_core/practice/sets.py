"""The problems that an address stands for.

A problem depends only on the seed, its topic, its place in that topic, and the variant. Choosing
more topics or more problems therefore leaves the others as they were.
"""

from functools import lru_cache
from typing import NamedTuple

from metrics_core.practice.address import VARIANTS, Address
from metrics_core.practice.draws import Draws, digest
from metrics_core.practice.kinds import TOPICS
from metrics_core.practice.problem import Kind, Problem

# Of the kinds that have an edge case, about one problem in so many is one.
_EDGE_ONE_IN = 4
_MOST_TRIES = 5000


class Item(NamedTuple):
    """A problem in a set. Its `name` is the same in every set that holds it."""

    name: str
    topic: str
    kind: str
    problem: Problem


def problem_set(address: Address) -> list[Item]:
    places = ((topic, place) for topic in address.topics for place in range(address.each))
    return [_item(address.seed, topic, place, address.variant) for topic, place in places]


def _item(seed: str, topic: str, place: int, variant: str) -> Item:
    turn, index = divmod(place, len(TOPICS[topic]))
    kind = _kinds(seed, topic)[index]
    problem = _problem(seed, topic, kind, turn, VARIANTS.index(variant))
    return Item(f"{seed}/{variant}/{topic}/{place + 1}", topic, kind.name, problem)


def _kinds(seed: str, topic: str) -> list[Kind]:
    """The order in which the kinds take turns. Variants share it, so that they are equally hard."""
    return sorted(TOPICS[topic], key=lambda kind: digest(seed, kind.name))


def _edge_kind(seed: str, topic: str, turn: int) -> Kind | None:
    """At most one kind at each turn, lest half the answers of a short quiz be undefined."""
    able = (kind for kind in _kinds(seed, topic) if kind.draw_edge)
    return next(
        (one for one in able if digest(seed, one.name, "edge") % _EDGE_ONE_IN == turn), None
    )


@lru_cache(maxsize=1024)
def _problem(seed: str, topic: str, kind: Kind, turn: int, variant: int) -> Problem:
    """A kind's problem at its `turn` in a set. Its answer is not that of the one before it."""
    draws = Draws(seed, kind.name, turn, variant)
    if kind.draw_edge and kind is _edge_kind(seed, topic, turn):
        return kind.draw_edge(draws)
    before = [_problem(seed, topic, kind, turn - 1, variant)] if turn else []
    before += [_problem(seed, topic, kind, turn, variant - 1)] if variant else []
    taken = [_answer(problem) for problem in before]
    for _ in range(_MOST_TRIES):
        problem = kind.draw(draws)
        if problem and problem.tells_slips_apart() and _answer(problem) not in taken:
            return problem
    raise RuntimeError(f"no numbers suit the kind {kind.name}")


def _answer(problem: Problem) -> float | None:
    # Rounded, since the last digit of a logarithm differs between platforms.
    return None if problem.answer.number is None else round(problem.answer.number, 9)
