"""The settings that a report was made with, from its `html`."""

from collections.abc import Mapping
from typing import Any

from metrics_core.evaluation.study import Study
from metrics_core.problems import Message, Refusal
from metrics_core.views.calculator import Calculator
from metrics_core.views.report.manifest import read_manifest
from metrics_core.views.report.replay import settings_of
from metrics_core.views.report.subject import calculator_of
from metrics_core.views.words import Words


def run(page: Calculator, study: Study, t: Words, arguments: Mapping[str, str]) -> dict[str, Any]:
    manifest = read_manifest(arguments["html"])
    if (name := calculator_of(manifest.task)) != page.name:
        raise Refusal(Message("report.problem.other_page", page=Message(f"page.{name}.link")))
    language = manifest.data and manifest.data.encoding_language
    return {"settings": settings_of(manifest), "encoding_language": language}
