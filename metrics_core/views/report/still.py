"""A fragment of the page, made fit for paper."""

from markupsafe import Markup

from metrics_core.views.markup import Element, parse

_CONTROLS = ("input", "select", "label", "details", "fieldset", "progress")
_PANELS = (".controls", ".field", ".form", ".buttons")
# Readings under the pointer give the scores of single rows.
_FOR_THE_PAGE = ("data-readings", "data-set", "data-line", "tabindex", "href", "id", "type")
_NOT_OF_TEXT = ("aria-pressed", "aria-label")


def still(html: str) -> Markup:
    """Without controls, links or pointer readings, and with headings under the report's own."""
    return Markup(_still(parse(html)).inner_html())


def _still(element: Element) -> Element:
    dropped: tuple[str, ...]
    tag, dropped = element.tag, _FOR_THE_PAGE
    if element.matches("a", "button"):
        tag, dropped = "span", (*_FOR_THE_PAGE, *_NOT_OF_TEXT)
    attributes = {name: value for name, value in element.attributes.items() if name not in dropped}
    children = [
        child if isinstance(child, str) else _still(child)
        for child in element.children
        if isinstance(child, str) or not _is_control(child)
    ]
    return Element("h3" if tag == "h2" else tag, attributes, children)


def _is_control(element: Element) -> bool:
    # A button that looks like a link is a name in a table.
    is_button = element.tag == "button" and not element.matches(".link")
    return is_button or element.matches(*_CONTROLS, *_PANELS)
