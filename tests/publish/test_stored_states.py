"""Each state of a slider that the build stores equals the one that the worker would draw."""

import json

import pytest

from metrics_core import browser
from metrics_core.demos import DEMO_PATH, DEMOS
from metrics_core.publish.site.examples import examples
from metrics_core.publish.site.states import stored_states
from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.render import page_translator, render


def as_built(name, language):
    """The page, its translator, its example's text and its settings."""
    if name in DEMOS:
        return DEMOS[name](), page_translator(DEMO_PATH.format(name), language), None, {}
    task, home = TASKS[name](), examples(name)[0]
    return calculator_page(task), page_translator(task.path, language), home.text(), home.settings


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["binary", "ranking", "twenty-samples", "prevalence", "one-error"])
def test_every_stored_state_is_the_live_one(name, language):
    page, t, text, settings = as_built(name, language)
    study = Study(Dataset(text or "", language), settings)
    built, states = render(page, study, t).regions, stored_states(page, study, t)
    last, live, data = len(states["values"]) - 1, {}, text and text.encode()
    assert last > 5 and states["regions"]
    for position, value in enumerate(states["values"]):
        moved = {"settings": settings, "slider": [position, last]}
        if name in DEMOS:
            moved = {"settings": {states["setting"]: value}}
        request = {"calculator": name, "language": language, "source": "text", **moved}
        request["everything"] = not position
        answer = json.loads(browser.handle(json.dumps(request), data, lambda *_: None))
        live, data = live | answer["regions"], None
        stored = {one: of["forms"][of["at"][position]] for one, of in states["regions"].items()}
        assert built | stored == live
        assert answer["settings"] == ({} if name in DEMOS else {states["setting"]: value})
