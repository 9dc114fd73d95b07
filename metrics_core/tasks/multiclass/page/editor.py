"""The k×k matrix that the user types in, with buttons that add and remove classes."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from metrics_core.study import Study
from metrics_core.tasks.multiclass import typed
from metrics_core.tasks.multiclass.page.heat_map import name_cell
from metrics_core.views.components import Box, Button, Cell, Content, Remark, Table
from metrics_core.views.translator import Translator

_INPUT = Markup(
    '<input type="text" id="{0}" name="{0}" value="{1}" aria-label="{2}" class="{3}"'
    ' inputmode="{4}" autocomplete="off" spellcheck="false">'
)


def editor(study: Study, t: Translator) -> Content:
    slots = typed.slots(study)
    names = {slot: typed.name_of(study, slot) for slot in slots}

    def row(number: int, slot: str) -> Iterator[Cell]:
        label = t("multiclass.editor.name", number=number)
        name = typed.name_setting(slot).name
        yield Cell(content=_INPUT.format(name, names[slot], label, "", "text"))
        for column in slots:
            cell, style = typed.cell_setting(slot, column), "right" if column == slot else ""
            label = t("multiclass.editor.cell", truth=names[slot], predicted=names[column])
            yield Cell(
                content=_INPUT.format(cell.name, study[cell] or "0", label, style, "decimal")
            )
        about = {"aria-label": t("multiclass.editor.remove", name=names[slot])}
        about |= {} if len(slots) > typed.FEWEST else {"disabled": ""}
        others = [other for other in slots if other != slot]
        yield Cell(content=Button("×", {typed.SLOTS.name: others}, about))

    free = [slot for slot in typed.ALL_SLOTS if slot not in slots]
    head = [Cell(t("multiclass.corner"), style="corner"), *map(name_cell, names.values()), Cell()]
    body = [list(row(*numbered)) for numbered in enumerate(slots, 1)]
    ids = {place: {"id": f"slot-{slot}"} for place, slot in enumerate(slots)}
    adding = (_adding(study, slots, free), {}) if free else ({}, {"disabled": ""})
    buttons = [
        Button(t("multiclass.editor.add"), *adding),
        Button(t("multiclass.editor.empty"), _emptied(slots, slots)),
    ]
    return [
        Table(
            t("multiclass.input.typed"),
            [head],
            body,
            style="",
            row_attributes=ids,
            exportable=False,
        ),
        Box("buttons", buttons),
        "" if free else Remark(t("multiclass.editor.full", most=typed.MOST), "hint"),
    ]


def _adding(study: Study, slots: Sequence[str], free: Sequence[str]) -> dict[str, object]:
    """The settings that add a class. Its slot may have been used before, so it is cleared."""
    names = {typed.name_of(study, slot) for slot in slots}
    new = next((slot for slot in free if slot not in names), free[0])
    grown = [*slots, new]
    cleared = _emptied([new], grown) | _emptied(grown, [new]) | {typed.name_setting(new).name: ""}
    return {typed.SLOTS.name: grown, **cleared}


def _emptied(rows: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    return {typed.cell_setting(row, column).name: "0" for row in rows for column in columns}
