"""The two views of a Metrics tab: its cards, or one compact table of the same results."""

from collections.abc import Callable, Mapping

from metrics_core.study import Study, settings
from metrics_core.views.components import Cards, Content
from metrics_core.views.page.layout import Region, Regions
from metrics_core.views.translator import Translator

VIEW = settings.choice("metrics_view", ("cards", "table"), "cards")


def as_table(study: Study) -> bool:
    return study[VIEW] == "table"


def in_chosen_view(study: Study, title: str, cards: Cards) -> Cards:
    """The cards, or in the table view a table of their own. It is for one class's, say."""
    return cards._replace(table_title=title) if as_table(study) else cards


def card_regions(groups: Mapping[str, Callable[[Study, Translator], Cards]]) -> Regions:
    """A region for each group of cards, and `metric-table`, which lists them all instead."""

    def unless_table(draw: Region) -> Region:
        return lambda study, t: "" if as_table(study) else draw(study, t)

    def table(study: Study, t: Translator) -> Content:
        if not as_table(study):
            return ""
        cards = [card for draw in groups.values() for card in draw(study, t).cards]
        return Cards(cards, bounded=True, table_title=t("tab.metrics"))

    return {name: unless_table(draw) for name, draw in groups.items()} | {"metric-table": table}
