"""What the two tabs share: a slip in one of their fields leaves the rest of the page standing."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from metrics_core.problems import Refusal
from metrics_core.study import Study
from metrics_core.views.components.refusals import refusal_html
from metrics_core.views.evidence.scope import task_of
from metrics_core.views.page.calculator import Calculator, Region, Regions
from metrics_core.views.translator import Translator

T = TypeVar("T")
Part = Callable[[Study, str, Translator], str]


def on(
    page: Calculator, part: Callable[[Study, str, Translator], T]
) -> Callable[[Study, Translator], T]:
    return lambda study, t: part(study, task_of(study, page.name), t)


def regions(page: Calculator, problem: str, parts: Mapping[str, Part]) -> Regions:
    """A refusal of any part is shown in the region `problem`, and that part stays empty."""
    refusals: list[Refusal] = []

    def guarded(part: Part) -> Region:
        def draw(study: Study, t: Translator) -> str:
            try:
                return "" if refusals else on(page, part)(study, t)
            except Refusal as refusal:
                refusals.append(refusal)
                return ""

        return draw

    def said(study: Study, t: Translator) -> str:
        return refusal_html(refusals[0], t) if refusals else ""

    return {**{name: guarded(part) for name, part in parts.items()}, problem: said}
