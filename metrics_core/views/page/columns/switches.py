"""The controls under a column: which class is positive, which way a score runs, and the like."""

import json
from collections.abc import Sequence
from typing import Any

from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.columns import LOWER_IS_POSITIVE, chosen_column, table
from metrics_core.study.dates import dates
from metrics_core.study.settings import Setting
from metrics_core.study.split import CHOOSE_ON, REPORT_ON, SPLIT, SPLITTING, part_of, split_column
from metrics_core.study.time_options import DATE_ORDER, TEST_FROM
from metrics_core.views.components import Button, Content, fragment
from metrics_core.views.components.content import Fragment
from metrics_core.views.components.fields import field, menu
from metrics_core.views.translator import Translator

_MOST_PARTS = 30


def switch(title: str, buttons: Sequence[Button], hint: str = "", advice: str = "") -> Content:
    """Buttons of which at most one is pressed. A `hint` under them suggests another choice.

    `advice` says the same above the table, for a screen too narrow to show the column.
    """
    return fragment("columns/switch", title=title, buttons=buttons, hint=hint, advice=advice)


def advice_in(control: Content) -> str:
    return str(control.variables.get("advice", "")) if isinstance(control, Fragment) else ""


def choice(text: str, settings: dict[str, object], *, is_chosen: bool) -> Button:
    return Button(text, settings, {"aria-pressed": json.dumps(is_chosen)})


def direction(
    t: Translator,
    column: Column,
    cleared: dict[str, object],
    *,
    is_lower: bool,
    higher: Setting[Any] | None = None,
) -> list[Button]:
    """The buttons for "high" and "low". `higher` lists the columns for which high must be said.

    The page itself edits the lists, so that quick clicks under several columns all count.
    """
    buttons = []
    for side, lower in (("high", False), ("low", True)):
        lists = [(LOWER_IS_POSITIVE.name, column.reference, lower)]
        lists += [(higher.name, column.reference, not lower)] if higher else []
        marks = {"aria-pressed": json.dumps(lower == is_lower), "data-lists": json.dumps(lists)}
        buttons.append(Button(t(f"columns.{side}"), cleared, marks))
    return buttons


def parts_of_split(study: Study, t: Translator) -> Content:
    """Menus for the part that the results are for, and the part that chooses a threshold."""
    column, split = chosen_column(study, SPLIT), attempt(split_column, study)
    assert column is not None
    names = table(study).classes(column, limit=None).names[:_MOST_PARTS]
    written = {part_of(name): name for name in names}
    guesses = (split.reported, split.choosing) if split else (None, None)
    return [
        menu(study, t, setting, zip(names, names, strict=True), guess=written.get(guess or ""))
        for setting, guess in zip((REPORT_ON, CHOOSE_ON), guesses, strict=True)
    ]


def of_dates(study: Study, t: Translator) -> Content:
    """The field for a split by date, and the order of day and month if the cells need one."""
    read = attempt(dates, study)
    order = field(study, t, DATE_ORDER, shown=read.order if read else None)
    split = field(study, t, TEST_FROM)._replace(
        id=f"column-{TEST_FROM.name}", clears=" ".join(one.name for one in SPLITTING)
    )
    return [order if read is None or read.order else "", split]
