"""Shows a long list one page at a time."""

import math
from collections.abc import Sequence
from typing import TypeVar

from metrics_core.study import Study
from metrics_core.study.settings import Setting
from metrics_core.views.components.content import Button, Content, Remark
from metrics_core.views.translator import Translator

T = TypeVar("T")


def paged(
    study: Study, t: Translator, page: Setting[int], items: Sequence[T], size: int
) -> tuple[Sequence[T], Content]:
    """The items on the chosen page, and the buttons that turn to another."""
    pages = max(math.ceil(len(items) / size), 1)
    at = min(study[page], pages)
    buttons = [
        Button(t("pager.previous"), {page.name: str(at - 1 or pages)}),
        Remark(t("pager.page", page=at, pages=pages), ""),
        Button(t("pager.next"), {page.name: str(at % pages + 1)}),
    ]
    return items[(at - 1) * size : at * size], buttons if pages > 1 else ""
