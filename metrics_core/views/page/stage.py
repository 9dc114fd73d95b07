"""The stage: what a calculator can show on a projector, named by the regions that draw it.

`presenting/` draws it. No setting of the stage is saved with the input or put in a link.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from metrics_core.study import settings
from metrics_core.study.settings import Setting

PRESENTING = settings.flag("stage")
CHOSEN_CARDS = settings.texts("stage_cards")
REVEALED_CARDS = settings.texts("stage_revealed")
# The cards stand in rows, of which one is in view. The first is 0.
CARD_ROW = settings.whole_number("stage_row", 0)
COUNTS_HIDDEN = settings.flag("stage_counts_hidden")
SIDES = {side: settings.text(f"stage_{side}") for side in ("left", "right")}
STAGE_SETTINGS: tuple[Setting[Any], ...] = (
    *(PRESENTING, CHOSEN_CARDS, REVEALED_CARDS, CARD_ROW, COUNTS_HIDDEN),
    *SIDES.values(),
)


class Picture(NamedTuple):
    """A table or a figure, by its `place` among those of a region.

    `card` is the key of the card whose value its caption gives, and `legend` the region that holds
    its legend. The counts in a matrix can be hidden too.
    """

    region: str
    place: int = 0
    card: str = ""
    legend: str = ""
    is_matrix: bool = False

    @property
    def key(self) -> str:
        return f"{self.region}-{self.place}"


class Stage(NamedTuple):
    """The pictures and cards to choose from. It opens on the first two pictures that there are."""

    pictures: Sequence[Picture]
    card_regions: Sequence[str]
    first_cards: Sequence[str]
    slider_regions: Sequence[str] = ()
    # The region with the menu of classes, labels or queries, and those that follow that menu.
    menu_region: str = ""
    follow_menu: Sequence[str] = ()
    # Settings whose other values would print a metric inside a picture.
    fixed: Mapping[str, str] = {}
