"""What a task says about how its summary is printed in a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from metrics_core.views.translator import Translator

if TYPE_CHECKING:
    from metrics_core.inference.summary import Summary


class TextLayout(NamedTuple):
    """A task's terminal layout. A table of models or groups shows the first few `columns`.

    `blocks` prints facts, such as a matrix, that take more than a line, and `closing` those that
    follow the groups. A table of models shows all the `model_columns` instead, if there are any,
    and a table of periods all the `period_columns`.
    """

    columns: Sequence[str]
    most_columns: int = 5
    blocks: Callable[[Mapping[str, Any], Translator], Iterable[str]] = lambda facts, t: ()
    model_columns: Sequence[str] = ()
    period_columns: Sequence[str] = ()
    closing: Callable[[Summary, Translator], Iterable[str]] = lambda summary, t: ()
