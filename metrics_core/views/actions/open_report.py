"""The settings that a report was made with, from its `html`."""

from collections.abc import Mapping
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.views.page.calculator import Calculator
from metrics_core.views.report.manifest import read_manifest
from metrics_core.views.report.replay import settings_of
from metrics_core.views.report.subject import LEFT_OUT, OPTIONAL, calculator_of
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, Any]:
    manifest = read_manifest(arguments["html"])
    if (name := calculator_of(manifest.task)) != page.name:
        raise Refusal(Message("report.problem.other_page", page=Message(f"page.{name}.link")))
    language = manifest.data and manifest.data.encoding_language
    chosen = settings_of(manifest)
    chosen[LEFT_OUT.name] = tuple(one.name for one in OPTIONAL if not chosen.pop(one.name, None))
    return {"settings": chosen, "encoding_language": language}
