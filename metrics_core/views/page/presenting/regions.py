"""The regions of the stage: the slider, two pictures, the cards, and the choice among them."""

from metrics_core.study import Study
from metrics_core.views.components import Content, Figure, fragment
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.layout import OPEN_TAB, Page
from metrics_core.views.page.metrics_view import VIEW
from metrics_core.views.page.presenting import cards, pictures
from metrics_core.views.page.presenting.masking import masked_figure
from metrics_core.views.page.presenting.parts import menu_of, stage_of, with_own_id
from metrics_core.views.page.stage import COUNTS_HIDDEN
from metrics_core.views.translator import Translator


def stage_regions(page: Page, study: Study, t: Translator) -> dict[str, str]:
    """The HTML of each region. Whichever tab and view are open, it draws on the Metrics cards."""
    stage = stage_of(page)
    study = study.with_settings(**{OPEN_TAB.name: "", VIEW.name: ""}, **stage.fixed)
    drawn = {name: _masked(study, page.regions[name](study, t)) for name in stage.slider_regions}

    titles = pictures.offered_pictures(study, page, t)
    sides = pictures.chosen_pictures(study, list(titles))
    for side, picture in sides.items():
        name = f"stage-{side}"
        drawn[name] = pictures.picture_html(study, page, picture, t) if picture else ""
        drawn[f"{name}-marker"] = pictures.marker_html(study, page, picture, t) if picture else ""

    offered = cards.offered_cards(study, page, t)
    chosen = cards.chosen_keys(study, page, offered)
    drawn["stage-cards"] = cards.card_rows(study, page, [offered[key] for key in chosen], t)
    menu = menu_of(study, page, t)
    drawn["stage-menu"] = with_own_id(menu) if menu else ""
    drawn["stage-choices"] = fragment(
        "stage/choices",
        pictures=[(pictures.NO_PICTURE, t("stage.no_picture"))]
        + [(picture.key, title) for picture, title in titles.items()],
        sides={side: one.key if one else pictures.NO_PICTURE for side, one in sides.items()},
        has_matrix=any(picture and picture.is_matrix for picture in sides.values()),
        groups=cards.names_by_subject(offered, t),
        chosen=chosen,
    )
    printer = HtmlPrinter(t)
    return {name: printer.html(content) for name, content in drawn.items()}


def _masked(study: Study, content: Content) -> Content:
    if isinstance(content, Figure):
        return masked_figure(content, counts_hidden=study[COUNTS_HIDDEN])
    return content
