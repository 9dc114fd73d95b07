"""The one function that the page's worker calls. It runs, and is tested, without a browser."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from metrics_core import progress, reading
from metrics_core.demos import DEMO_PATH, DEMOS
from metrics_core.problems import Message, Refusal
from metrics_core.study import Dataset, Study
from metrics_core.study.cache import TruthFile
from metrics_core.study.jobs import Job, Outlook, advance
from metrics_core.study.settings import Raw
from metrics_core.tasks import TASKS
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.carry_over import carry_over
from metrics_core.views.page.layout import PAUSED, Page
from metrics_core.views.page.reading import VIEW_REGIONS
from metrics_core.views.page.render import Rendering, page_translator, refusal_html, refused, render
from metrics_core.views.progress_text import time_left
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

# An input waits for at most one step of the jobs.
_STEP_SECONDS = 0.02
# What the jobs have finished meanwhile is drawn this often.
_DRAWING_SECONDS = 1.5


@dataclass
class _Memory:
    """What the worker remembers between requests."""

    dataset: Dataset = field(default_factory=Dataset)
    sent: dict[str, str] = field(default_factory=dict)
    # The jobs that the regions await, or else those of the `action`.
    jobs: list[Job[Any]] = field(default_factory=list)
    action: object = None
    outlook: Outlook = field(default_factory=Outlook)
    drawn_at: float = 0.0
    # Why an action was refused. It stays in view while the jobs go on.
    refusal: str = ""


_memory = _Memory()


def handle(
    request_json: str, data: bytes | None, on_progress: Callable[[str, float], object]
) -> str:
    """Answer one request with the regions that have changed since the last answer.

    The request has `calculator`, `language` and `settings`, and may have:
    `source`, "text" or "file", and the language it was `opened_in`, which go with `data`;
    `truth`, the `name` and `size` of a truth file, whose bytes are then the last of `data`;
    `size`, in place of data too large to send;
    `lost`, the name of a truth file that the browser did not keep;
    `slider`, its position and its last position;
    `typing`, the setting whose field is being typed in;
    `previous`, what the page remembers of the last table, answered in `table`;
    `everything`, to get unchanged regions too;
    `action`, the `name` and `arguments` of one of the `Actions`, answered in `outcome`;
    `work`, to take a step of the jobs on the same input as before;
    `before`, the `settings` and `slider` from before a control cleared some of them;
    `paused`, if the user has stopped the jobs;
    `shell`, texts of the page outside its regions, answered in the wording in use.

    Jobs remain while the answer is `pending`, or lacks an action's `outcome`. A step that
    has nothing new to show is answered with `working` alone.

    A page with practice problems sends only `practice`, which `practice.requests` answers.
    """
    request = json.loads(request_json)
    if "practice" in request:
        from metrics_core.practice.requests import respond

        return json.dumps(respond(request["practice"]), ensure_ascii=False)
    t = page_translator(_path(request["calculator"]), request["language"])
    t = t.worded_for(Study(_memory.dataset, request["settings"]))
    if data is not None:
        _memory.dataset = _dataset(request, data)
    if request.get("everything"):
        _memory.sent = {}
    with progress.listening(lambda stage, done, _: on_progress(t(f"progress.{stage}"), done)):
        moved = _moved_with_columns(request, t)
        answer = _answer({**request, "settings": {**request["settings"], **moved}}, t)
    if moved:
        answer["settings"] = {**moved, **answer.get("settings", {})}
    if shell := request.get("shell"):
        answer["shell"] = t.reworded(shell)
    return json.dumps(answer, ensure_ascii=False)


def _dataset(request: dict[str, Any], data: bytes) -> Dataset:
    truth = None
    if about := request.get("truth"):
        end = len(data) - about["size"]
        data, truth = data[:end], TruthFile(data[end:], about["name"])
    source = data if request["source"] == "file" else data.decode()
    language = request.get("opened_in", request["language"])
    return Dataset(source, language, limited=True, truth_file=truth)


def _moved_with_columns(request: dict[str, Any], t: Translator) -> dict[str, object]:
    """The cleared settings that come back, in the places that their columns now have."""
    name, before = request["calculator"], request.get("before")
    if not before or name not in TASKS:
        return {}
    page = calculator_page(TASKS[name]())
    if page.follow_models is None:
        return {}
    return {
        **page.follow_models(
            _study(page, {**before, "calculator": name}, t)[0],
            _study(page, {"settings": request["settings"], "calculator": name}, t)[0],
        )
    }


def _path(name: str) -> str:
    return DEMO_PATH.format(name) if name in DEMOS else TASKS[name]().path


def _answer(request: dict[str, Any], t: Translator) -> dict[str, Any]:
    try:
        reading.check_size(request.get("size", 0))
        if "lost" in request:
            raise Refusal(Message("truth_file.lost", name=request["lost"]))
    except Refusal as refusal:
        rendering = refused(refusal, t, dict.fromkeys(("columns-used", *VIEW_REGIONS), ""))
        return _changes(rendering, pending=False, settings={}, outcome=None)
    name, action, is_step = request["calculator"], request.get("action"), request.get("work")
    is_working = is_step and action == _memory.action and not advance(_memory.jobs, _STEP_SECONDS)
    if is_working and (action or perf_counter() < _memory.drawn_at + _DRAWING_SECONDS):
        return _working(t)
    page = DEMOS[name]() if name in DEMOS else calculator_page(TASKS[name]())
    study, decided, extras = _study(page, request, t)
    # Jobs that have finished stay on the list, so that the bar does not fall back.
    finished = [job for job in _memory.jobs if job.finished] if is_step else []
    _memory.outlook = _memory.outlook if is_step else Outlook()
    _memory.refusal, _memory.jobs, _memory.action = _memory.refusal if is_step else "", [], None
    if action:
        extras |= _act(TASKS[name](), study, t, action)
        if is_step and "outcome" not in extras:
            # Drawing now could put out of the cache what the action has worked for.
            return _working(t)
    with study.dataset.deferring() as awaited:
        rendering = render(page, study, t, request.get("typing"))
    pending = bool(awaited) and rendering.results == "current"
    if pending and not _memory.action:
        _memory.jobs = [*finished, *dict.fromkeys(awaited)]
    _memory.drawn_at = perf_counter()
    # An action that fails for the table's sake has the table's message, which is said once.
    if _memory.refusal and _memory.refusal != rendering.regions["refusal"]:
        rendering.regions["refusal"] = _memory.refusal + rendering.regions["refusal"]
        if not action:
            extras["outcome"] = None
    return _changes(rendering, pending=pending, settings=decided, **extras)


def _working(t: Translator) -> dict[str, Any]:
    outlook = _memory.outlook
    outlook.update(_memory.jobs)
    left = "" if outlook.seconds_left is None else time_left(outlook.seconds_left, t)
    return {"working": {"done": outlook.done, "left": left}}


def _study(
    page: Page, request: dict[str, Any], t: Translator
) -> tuple[Study, dict[str, Raw], dict[str, object]]:
    """The study, the settings that the table and the slider decide, and news of the table."""
    typed = request["settings"].items()
    settings = {name: raw if isinstance(raw, str) else tuple(raw) for name, raw in typed}
    settings[PAUSED.name] = "true" if request.get("paused") else ""
    if load := TASKS.get(request["calculator"]):
        settings |= load().fixed
    study = Study(_memory.dataset, settings)
    decided: dict[str, Raw] = {}
    news: dict[str, object] = {}
    if (previous := request.get("previous")) and (
        carried := carry_over(TASKS[request["calculator"]](), page, study, t, previous)
    ):
        decided |= carried.changes
        study = study.with_settings(**decided)
        note = HtmlPrinter(t).html(carried.note) if carried.note else ""
        news["table"] = {"columns": carried.columns, "dropped": carried.dropped, "note": note}
    if page.slider and request.get("slider"):
        position, last = request["slider"]
        # Rendering meets the same refusal, and reports it.
        with suppress(Refusal):
            decided[page.slider.setting.name] = page.slider.value_at(study, position / max(last, 1))
    return study.with_settings(**decided), decided, news


def _act(task: Task, study: Study, t: Translator, action: dict[str, Any]) -> dict[str, object]:
    """The action's outcome, or nothing while it awaits jobs. It is run again once they finish."""
    from metrics_core.views.page.actions import Actions

    try:
        with study.dataset.deferring() as awaited:
            outcome = Actions(task, study, t, TASKS).run(action["name"], action["arguments"])
    except Refusal as refusal:
        _memory.refusal = refusal_html(refusal, t)
        return {"outcome": None}
    if not awaited:
        return {"outcome": outcome}
    _memory.jobs, _memory.action = list(dict.fromkeys(awaited)), action
    return {}


def _changes(rendering: Rendering, **extras: object) -> dict[str, Any]:
    drawn = rendering.regions
    if rendering.results == "current":
        # A closed tab is emptied, so that it never reopens on results for an earlier input.
        drawn = dict.fromkeys(_memory.sent, "") | drawn
    regions = {name: html for name, html in drawn.items() if _memory.sent.get(name) != html}
    _memory.sent |= regions
    return {**rendering._asdict(), "regions": regions, **extras}
