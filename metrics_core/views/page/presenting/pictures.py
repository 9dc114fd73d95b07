"""The two pictures of the stage, such as the matrix and a curve."""

from markupsafe import Markup

from metrics_core.study import Study, derived
from metrics_core.views.components import Box, Caption, Figure, Legend, Table
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.layout import Layered, Page
from metrics_core.views.page.presenting.masking import masked_figure, masked_legend, masked_table
from metrics_core.views.page.presenting.parts import parts_of, region_named, stage_of, subject_of
from metrics_core.views.page.stage import COUNTS_HIDDEN, REVEALED_CARDS, SIDES, Picture
from metrics_core.views.translator import Translator

NO_PICTURE = "none"


def offered_pictures(study: Study, page: Page, t: Translator) -> dict[Picture, str]:
    """The pictures that this data has, with their titles."""
    found = {picture: _part(study, page, picture, t) for picture in stage_of(page).pictures}
    return {picture: _title(study, page, picture, t) for picture, part in found.items() if part}


def chosen_pictures(study: Study, offered: list[Picture]) -> dict[str, Picture | None]:
    """The picture on each side. One that the data lacks gives way to the first that is free."""
    by_key = {picture.key: picture for picture in offered}
    asked = {side: study[setting] or "" for side, setting in SIDES.items()}
    free = (picture for picture in offered if picture.key not in asked.values())
    return {
        side: None if key == NO_PICTURE else by_key.get(key) or next(free, None)
        for side, key in asked.items()
    }


@derived
def picture_html(study: Study, page: Page, picture: Picture, t: Translator) -> Markup:
    """A picture under its title. A caption gives its value once that card is revealed."""
    part, printer = _part(study, page, picture, t), _printer(t)
    caption = Caption(_title(study, page, picture, t))
    if isinstance(part, Table):
        table = masked_table(part, counts_hidden=picture.is_matrix and study[COUNTS_HIDDEN])
        # A table fills its box, unless its legend needs room under it.
        style = "fitted" if table.options else "fitted stretched"
        return printer.html([caption, Box("fit-box", Box(style, table))])
    assert part is not None
    if picture.card in study[REVEALED_CARDS]:
        caption = caption._replace(aside=part.caption.aside, value=part.caption.value)
    figure = masked_figure(part)._replace(caption=caption)
    for legend in parts_of(study, page, picture.legend, t) if picture.legend else ():
        if isinstance(legend, Legend):
            figure = figure._replace(legend=masked_legend(legend).keys)
    return printer.figure_contents(figure)


def marker_html(study: Study, page: Page, picture: Picture, t: Translator) -> str:
    """What follows the slider on a layered figure."""
    region = region_named(study, page, picture.region)
    return _printer(t).html(region.overlay(study, t)) if isinstance(region, Layered) else ""


def _printer(t: Translator) -> HtmlPrinter:
    # As in a lesson, a cell is no link to its rows and nothing has an Export button.
    return HtmlPrinter(t, "lesson")


def _part(study: Study, page: Page, picture: Picture, t: Translator) -> Table | Figure | None:
    parts = parts_of(study, page, picture.region, t)
    pictures = [part for part in parts if isinstance(part, Table | Figure)]
    return pictures[picture.place] if picture.place < len(pictures) else None


def _title(study: Study, page: Page, picture: Picture, t: Translator) -> str:
    part = _part(study, page, picture, t)
    assert part is not None
    title = part.title if isinstance(part, Table) else part.caption.title
    return " · ".join(filter(None, (title, subject_of(study, page, picture.region, t))))
