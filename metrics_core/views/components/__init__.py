"""The parts that pages and reports are made of: cards, tables, figures and fields."""

from metrics_core.views.components.axes import Axis, linear_axis, unit_axis
from metrics_core.views.components.cards import Card, Cards
from metrics_core.views.components.charts import XY, Chart
from metrics_core.views.components.content import (
    Box,
    Button,
    Caption,
    Content,
    Remark,
    fragment,
    note_list,
)
from metrics_core.views.components.fields import Field, field
from metrics_core.views.components.figure import Drawing, Figure, Key, Legend, Mark
from metrics_core.views.components.table import Cell, Row, Table, cells

__all__ = [
    "XY", "Axis", "Box", "Button", "Caption", "Card", "Cards", "Cell", "Chart", "Content",
    "Drawing", "Field", "Figure", "Key", "Legend", "Mark", "Remark", "Row", "Table", "cells",
    "field", "fragment", "linear_axis", "note_list", "unit_axis",
]  # fmt: skip
