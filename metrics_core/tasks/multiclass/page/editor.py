"""The k×k matrix that the user types in, with buttons that add and remove classes."""

from collections.abc import Sequence

from metrics_core.study import Study, derived
from metrics_core.tasks.multiclass import typed
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def editor(study: Study, t: Translator) -> str:
    slots = typed.slots(study)
    free = [slot for slot in typed.ALL_SLOTS if slot not in slots]
    classes = [
        {
            "slot": slot,
            "name": typed.name_of(study, slot),
            "field": typed.name_setting(slot).name,
            "cells": [
                (cell.name, study[cell] or "0", typed.name_of(study, column))
                for column in slots
                for cell in [typed.cell_setting(slot, column)]
            ],
            "remove": {typed.SLOTS.name: [other for other in slots if other != slot]},
        }
        for slot in slots
    ]
    return fragment(
        "multiclass/editor",
        t,
        classes=classes,
        removable=len(slots) > typed.FEWEST,
        add=_adding(study, slots, free) if free else None,
        most=typed.MOST,
        empty=_emptied(slots, slots),
    )


def _adding(study: Study, slots: Sequence[str], free: Sequence[str]) -> dict[str, object]:
    """The slot may have been used before, so its name and cells are cleared."""
    names = {typed.name_of(study, slot) for slot in slots}
    new = next((slot for slot in free if slot not in names), free[0])
    grown = [*slots, new]
    cleared = _emptied([new], grown) | _emptied(grown, [new]) | {typed.name_setting(new).name: ""}
    return {typed.SLOTS.name: grown, **cleared}


def _emptied(rows: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    return {typed.cell_setting(row, column).name: "0" for row in rows for column in columns}
