"""Whether the page's data is that of a report and, if so, whether its figures come out again."""

from collections.abc import Mapping
from typing import Any

from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.views.page.calculator import Calculator
from metrics_core.views.report.manifest import read_manifest
from metrics_core.views.report.replay import is_the_data, replay_on
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_MOST_DIFFERENCES = 5


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, Any]:
    manifest, source = read_manifest(arguments["html"]), study.dataset.source
    assert isinstance(source, str | bytes)
    data = manifest.data
    if data and not is_the_data(data, source):
        wanted = Message(f"report.opened.{'named' if data.name else data.kind}", name=data.name)
        verdict, findings = "waiting", [Message("report.opened.other_data"), wanted]
    else:
        found = replay_on(arguments["html"], manifest, study.dataset)
        verdict = "agrees" if found.agrees else "differs"
        findings = list(found.findings(_MOST_DIFFERENCES))
    notice = fragment("report/opened", t, verdict=verdict, findings=findings)
    return {"notice": notice, "is_waiting": verdict == "waiting"}
