"""The one function that the page's worker calls. It runs, and is tested, without a browser."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from time import perf_counter
from typing import TYPE_CHECKING, Any

from metrics_core import progress, reading
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.views import background
from metrics_core.views.components.refusals import refusal_html
from metrics_core.views.page.calculator import (
    Calculator,
    Rendering,
    calculator,
    page_translator,
    refused,
    render,
)
from metrics_core.views.translator import Translator

if TYPE_CHECKING:
    from metrics_core.inference.work import Work

# An input waits for at most one step of long work.
_STEP_SECONDS = 0.02
# What has been found meanwhile is drawn this often.
_DRAWING_SECONDS = 1.5


class _BrokenOff(Exception):
    """With the share of the work that is done."""


@dataclass
class _Memory:
    """What the worker remembers between requests. `shown` is the long work that regions await."""

    dataset: Dataset = field(default_factory=Dataset)
    sent: dict[str, str] = field(default_factory=dict)
    shown: list[Work[Any]] = field(default_factory=list)
    drawn_at: float = 0.0
    # Why an action was refused. It stays in view while that work goes on.
    refusal: str = ""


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
    `action`, the `name` and `arguments` of one of `views.actions`, answered in `outcome`;
    `work`, to take a step of long work on the same input as before;
    `paused`, if the user has stopped that work.

    Long work remains while the answer is `pending`, or lacks an action's `outcome`. A step that
    has nothing new to show is answered with `working` alone.
    """
    request = json.loads(request_json)
    t = page_translator(request["calculator"], request["language"])
    if data is not None:
        source = data if request["source"] == "file" else data.decode()
        _memory.dataset = Dataset(source, request.get("opened_in", t.language), limited=True)
    if request.get("everything"):
        _memory.sent = {}
    with progress.listening(lambda stage, done: on_progress(t(f"progress.{stage}"), done)):
        answer = _answer(request, t)
    return json.dumps(answer, ensure_ascii=False)


def _answer(request: dict[str, Any], t: Translator) -> dict[str, Any]:
    try:
        reading.check_size(request.get("size", 0))
    except Refusal as refusal:
        rendering = refused(refusal, t, {"read-as": "", "preview": ""})
        return _changes(rendering, settings={}, outcome=None)
    action, is_step = request.get("action"), request.get("work")
    if is_step and not action and (done := _step()) is not None:
        return {"working": {"done": done}}
    page = calculator(request["calculator"])
    study, decided = _study(page, request)
    extras: dict[str, object] = {}
    if not is_step:
        _memory.refusal = ""
    try:
        if action:
            extras["outcome"] = _act(page, study, t, action)
    except Refusal as refusal:
        extras["outcome"], _memory.refusal = None, refusal_html(refusal, t)
    except _BrokenOff as unfinished:
        if is_step:
            # Drawing now could put out of the dataset what the action has worked for.
            return {"working": {"done": unfinished.args[0]}}
    with background.collecting() as _memory.shown:
        rendering = render(page, study, t)
    _memory.drawn_at = perf_counter()
    # An action that fails for the table's sake has the table's message, which is said once.
    if _memory.refusal and _memory.refusal != rendering.regions["refusal"]:
        rendering.regions["refusal"] = _memory.refusal + rendering.regions["refusal"]
        if not action:
            extras["outcome"] = None
    return _changes(rendering, settings=decided, **extras)


def _study(page: Calculator, request: dict[str, Any]) -> tuple[Study, dict[str, str]]:
    """With the value that the slider's place stands for."""
    typed = request["settings"].items()
    settings = {name: raw if isinstance(raw, str) else tuple(raw) for name, raw in typed}
    settings[background.PAUSED.name] = "true" if request.get("paused") else ""
    study, decided = Study(_memory.dataset, settings), {}
    if page.slider and request.get("slider"):
        position, last = request["slider"]
        # Rendering meets the same refusal, and reports it.
        with suppress(Refusal):
            decided[page.slider.setting.name] = page.slider.value_at(study, position / max(last, 1))
    return study.with_settings(**decided), decided


def _step() -> float | None:
    """How far the regions' work has come, or None once it is time to draw them."""
    works = _memory.shown
    try:
        if not works or works[0].advance(_STEP_SECONDS):
            return None
    except Refusal:
        # Rendering meets it again, and reports it.
        return None
    return works[0].done if perf_counter() < _memory.drawn_at + _DRAWING_SECONDS else None


def _act(page: Calculator, study: Study, t: Translator, action: dict[str, Any]) -> object:
    """Resampling keeps what it has done, so an action that is broken off there can be run again."""

    def break_off(stage: str, done: float) -> None:
        if stage == "resampling":
            raise _BrokenOff(done)

    run = import_module(f"metrics_core.views.actions.{action['name']}").run
    with progress.listening(break_off):
        return run(page, study, t, action["arguments"])


def _changes(rendering: Rendering, **extras: object) -> dict[str, Any]:
    drawn = rendering.regions
    if rendering.results == "current":
        # A closed tab is emptied, so that it never reopens on results for an earlier input.
        drawn = dict.fromkeys(_memory.sent, "") | drawn
    else:
        _memory.shown = []
    regions = {name: html for name, html in drawn.items() if _memory.sent.get(name) != html}
    _memory.sent |= regions
    return {**rendering._asdict(), "regions": regions, "pending": bool(_memory.shown), **extras}
