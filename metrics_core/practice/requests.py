"""Answers the requests of a page that has practice problems."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from metrics_core.practice.address import Address, read_address
from metrics_core.practice.forms import forms_html, set_name, solution_html, verdict_html
from metrics_core.practice.marking import mark
from metrics_core.practice.problem import Problem
from metrics_core.practice.sets import problem_set
from metrics_core.practice.sheets import sheets_html
from metrics_core.problems import Refusal
from metrics_core.study.wording import GENERAL
from metrics_core.views.resources import read_messages
from metrics_core.views.translator import Translator


class _PageTranslator(Translator):
    """Also knows the texts that the page brought, which other pages are spared."""

    def __init__(self, language: str, home: str, texts: Mapping[str, str]) -> None:
        super().__init__(language, "page", home, GENERAL)
        self._catalogue = {**self._catalogue, **texts}


def page_words(t: Translator) -> dict[str, object]:
    """What a page must send back with each request, as `words`."""
    texts = read_messages(t.language).items()
    ours = {key: text for key, text in texts if key.startswith("practice.")}
    return {"language": t.language, "home": t.home, "texts": ours}


def respond(request: Mapping[str, Any]) -> dict[str, Any]:
    """Draws the set at `address`, or marks the `answers` to it, which go by each problem's name.

    An answer of None asks for the working alone.
    """
    words = request["words"]
    t = _translator(words["language"], words["home"], tuple(words["texts"].items()))
    try:
        address = read_address(request["address"])
    except Refusal as refusal:
        return {"refusal": t.say(refusal.message)}
    if "answers" not in request:
        return drawn_set(address, t)
    problems = {item.name: item.problem for item in problem_set(address)}
    return {name: _feedback(problems[name], typed, t) for name, typed in request["answers"].items()}


def drawn_set(address: Address, t: Translator) -> dict[str, Any]:
    count = len(address.topics) * address.each
    return {
        "address": address._asdict(),
        "fragment": address.fragment(),
        "name": t("practice.summary", name=set_name(address, t), count=count),
        "html": sheets_html(address, t) if address.sheet else forms_html(address, t),
    }


def _feedback(problem: Problem, typed: str | None, t: Translator) -> dict[str, str]:
    if typed is None:
        shown = t("practice.revealed")
        return {"verdict": "shown", "said": shown, "solution": solution_html(problem, t)}
    marked = mark(problem, typed)
    solution = "" if marked.verdict == "open" else solution_html(problem, t)
    return {"verdict": marked.verdict, "said": verdict_html(marked, t), "solution": solution}


@lru_cache(maxsize=4)
def _translator(language: str, home: str, texts: tuple[tuple[str, str], ...]) -> Translator:
    return _PageTranslator(language, home, dict(texts))
