"""A link to what the page shows, with a sentence that says what the link holds or why none fits."""

from collections.abc import Mapping
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.views.page import share
from metrics_core.views.page.calculator import Calculator
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, Any]
) -> dict[str, str]:
    """`arguments` has the open `file`'s name, and `unused`: the settings of a table not in use."""
    try:
        holds, fragment = _fragment(study, arguments)
    except Refusal as refusal:
        # Nothing is wrong with the input, so this stays out of the page's alert.
        return {"fragment": "", "sentence": t.say(refusal.message)}
    return {"fragment": fragment, "sentence": t(f"share.holds.{holds}")}


def _fragment(study: Study, arguments: Mapping[str, Any]) -> tuple[str, str]:
    source, settings = study.dataset.source, study.settings
    if "unused" in arguments:
        kept = {name: raw for name, raw in settings.items() if name not in arguments["unused"]}
        return "counts", share.settings_fragment(kept)
    if not source:
        raise Refusal(Message("share.empty"))
    if isinstance(source, bytes):
        language = study.dataset.language
        return "file", share.file_fragment(source, arguments["file"], language, settings)
    return "text", share.share_fragment(str(source), settings)
