"""What the two tabs share: a slip in one of their fields leaves the rest of the page standing."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from metrics_core.evaluation.study import Study
from metrics_core.problems import Refusal
from metrics_core.views.calculator import Calculator, Region, Regions
from metrics_core.views.evidence.scope import task_of
from metrics_core.views.refusals import refusal_html
from metrics_core.views.words import Words

T = TypeVar("T")
Part = Callable[[Study, str, Words], str]


def on(page: Calculator, part: Callable[[Study, str, Words], T]) -> Callable[[Study, Words], T]:
    return lambda study, t: part(study, task_of(study, page.name), t)


def regions(page: Calculator, problem: str, parts: Mapping[str, Part]) -> Regions:
    """A refusal of any part is shown in the region `problem`, and that part stays empty."""
    refusals: list[Refusal] = []

    def guarded(part: Part) -> Region:
        def draw(study: Study, t: Words) -> str:
            try:
                return "" if refusals else on(page, part)(study, t)
            except Refusal as refusal:
                refusals.append(refusal)
                return ""

        return draw

    def said(study: Study, t: Words) -> str:
        return refusal_html(refusals[0], t) if refusals else ""

    return {**{name: guarded(part) for name, part in parts.items()}, problem: said}
