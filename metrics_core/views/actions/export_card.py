"""A card in the `format` asked for."""

from collections.abc import Mapping

from metrics_core.study import Study
from metrics_core.views.exports import cards, file_name
from metrics_core.views.page.calculator import Calculator, Export
from metrics_core.views.translator import Translator

_FORMATS = {
    "text": ("txt", "text/plain", cards.as_text),
    "latex": ("tex", "application/x-tex", cards.as_latex),
}


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, str]:
    card = cards.ShownCard.of(arguments["html"])
    suffix, kind, write = _FORMATS[arguments["format"]]
    return Export(file_name(card.name, suffix), kind, write(card))._asdict()
