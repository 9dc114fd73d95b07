"""The one function that the page's worker calls. It runs, and is tested, without a browser."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from metrics_core import progress, reading
from metrics_core.evaluation.study import Dataset, Study
from metrics_core.problems import Refusal
from metrics_core.views.calculator import Rendering, calculator, page_words, refused, render
from metrics_core.views.refusals import refusal_html
from metrics_core.views.words import Words


@dataclass
class _Memory:
    """What the worker remembers between requests."""

    dataset: Dataset = field(default_factory=Dataset)
    sent: dict[str, str] = field(default_factory=dict)


_memory = _Memory()


def handle(
    request_json: str, data: bytes | None, on_progress: Callable[[str, float], object]
) -> str:
    """Answer one request with the regions that have changed since the last answer.

    The request has `calculator`, `language` and `settings`, and may have:
    `source`, "text" or "file", and the language it was `opened_in`, which go with `data`;
    `size`, in place of data too large to send;
    `slider`, its position and its last position;
    `everything`, to get unchanged regions too;
    `action`, the `name` and `arguments` of one of `views.actions`, answered in `outcome`.
    """
    request = json.loads(request_json)
    t = page_words(request["calculator"], request["language"])
    if data is not None:
        source = data if request["source"] == "file" else data.decode()
        _memory.dataset = Dataset(source, request.get("opened_in", t.language), limited=True)
    if request.get("everything"):
        _memory.sent = {}
    with progress.listening(lambda stage, done: on_progress(t(f"progress.{stage}"), done)):
        rendering, extras = _answer(request, t)
    drawn = rendering.regions
    if rendering.results == "current":
        # A closed tab is emptied, so that it never reopens on results for an earlier input.
        drawn = dict.fromkeys(_memory.sent, "") | drawn
    regions = {name: html for name, html in drawn.items() if _memory.sent.get(name) != html}
    _memory.sent |= regions
    answer = {**rendering._asdict(), "regions": regions, "settings": {}, **extras}
    return json.dumps(answer, ensure_ascii=False)


def _answer(request: dict[str, Any], t: Words) -> tuple[Rendering, dict[str, Any]]:
    try:
        reading.check_size(request.get("size", 0))
    except Refusal as refusal:
        return refused(refusal, t, {"read-as": "", "preview": ""}), {"outcome": None}
    page = calculator(request["calculator"])
    typed = request["settings"].items()
    settings = {name: raw if isinstance(raw, str) else tuple(raw) for name, raw in typed}
    study, changed = Study(_memory.dataset, settings), {}
    if page.slider and request.get("slider"):
        position, last = request["slider"]
        # Rendering meets the same refusal, and reports it.
        with suppress(Refusal):
            changed[page.slider.setting.name] = page.slider.value_at(study, position / max(last, 1))
    study = study.with_settings(**changed)
    rendering = render(page, study, t)
    extras: dict[str, Any] = {"settings": changed}
    if action := request.get("action"):
        run = import_module(f"metrics_core.views.actions.{action['name']}").run
        try:
            extras["outcome"] = run(page, study, t, action["arguments"])
        except Refusal as refusal:
            extras["outcome"] = None
            rendering.regions["refusal"] = refusal_html(refusal, t)
    return rendering, extras
