"""The pairs of buttons under a column: which class is positive, and which way a score runs."""

import json
from collections.abc import Sequence

from metrics_core.reading import Column
from metrics_core.study.columns import LOWER_IS_POSITIVE
from metrics_core.views.components import Button, Content, fragment


def switch(title: str, buttons: Sequence[Button], hint: str = "") -> Content:
    """Buttons of which at most one is pressed. A `hint` marks the choice as worth a thought."""
    return fragment("columns/switch", title=title, buttons=buttons, hint=hint)


def choice(text: str, settings: dict[str, object], *, is_chosen: bool) -> Button:
    return Button(text, settings, {"aria-pressed": json.dumps(is_chosen)})


def direction(
    column: Column, texts: tuple[str, str], cleared: dict[str, object], *, is_lower: bool
) -> list[Button]:
    """The buttons for "high" and "low". The page edits the list, so quick clicks all count."""
    return [
        Button(
            text,
            cleared,
            {
                "aria-pressed": json.dumps(lower == is_lower),
                "data-lists": json.dumps([[LOWER_IS_POSITIVE.name, column.reference, lower]]),
            },
        )
        for text, lower in zip(texts, (False, True), strict=True)
    ]
