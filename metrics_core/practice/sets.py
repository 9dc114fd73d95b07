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

# Of the kinds that have an edge case, one problem in so many is one.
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
    # Variants share their kinds, so that they are equally hard.
    kinds = sorted(TOPICS[topic], key=lambda kind: digest(seed, kind.name))
    turn, index = divmod(place, len(kinds))
    problem = _problem(seed, kinds[index], turn, VARIANTS.index(variant))
    return Item(f"{seed}/{variant}/{topic}/{place + 1}", topic, kinds[index].name, problem)


@lru_cache(maxsize=1024)
def _problem(seed: str, kind: Kind, turn: int, variant: int) -> Problem:
    """A kind's problem at its `turn` in a set. Its answer is not that of the one before it."""
    draws = Draws(seed, kind.name, turn, variant)
    if kind.draw_edge and digest(seed, kind.name, "edge") % _EDGE_ONE_IN == turn:
        return kind.draw_edge(draws)
    before = [_problem(seed, kind, turn - 1, variant)] if turn else []
    before += [_problem(seed, kind, turn, variant - 1)] if variant else []
    taken = [_answer(problem) for problem in before]
    for _ in range(_MOST_TRIES):
        problem = kind.draw(draws)
        if problem and problem.tells_slips_apart() and _answer(problem) not in taken:
            return problem
    raise RuntimeError(f"no numbers suit the kind {kind.name}")


def _answer(problem: Problem) -> float | None:
    # Rounded, since the last digit of a logarithm differs between platforms.
    return None if problem.answer.number is None else round(problem.answer.number, 9)
