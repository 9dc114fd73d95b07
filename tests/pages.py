"""A calculator's page without a browser: drawn at once, or through the worker's function."""

import json

from bs4 import BeautifulSoup

from metrics_core import browser
from metrics_core.study import Dataset, Study
from metrics_core.tasks import calculators
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.render import page_translator, render

CALCULATORS = {task.name: task for task in calculators()}


def soup(html):
    return BeautifulSoup(html, "html.parser")


def regions_of(name, source, language="en", **settings):
    """Each region's HTML, with every job run to its end. `source` may be a `Dataset`."""
    task, dataset = CALCULATORS[name], source if isinstance(source, Dataset) else Dataset(source)
    t = page_translator(task.path, language)
    rendering = render(calculator_page(task), Study(dataset, settings), t)
    assert rendering.results == "current", rendering.regions["refusal"]
    return rendering.regions


def rows(region, table=0):
    """The cells of a table's body, by the heading of their row."""
    body = region.select("tbody")[table].select("tr")
    return {next(row.th.strings): [cell.get_text(" ") for cell in row.select("td")] for row in body}


class Worker:
    """Keeps the regions as the page would."""

    def __init__(self, text, calculator="binary", language="en", **settings):
        self.page = {"calculator": calculator, "language": language}
        self.settings, self.regions = settings, {}
        self.first = self.ask(text.encode(), everything=True, source="text")

    def ask(self, data=None, **more):
        request = {**self.page, "settings": self.settings, **more}
        answer = json.loads(browser.handle(json.dumps(request), data, lambda *_: None))
        self.regions |= answer.get("regions", {})
        return answer

    def finish(self):
        while "working" in (answer := self.ask(work=True)) or answer["pending"]:
            pass
        return answer

    def act(self, action, /, **arguments):
        """The action's outcome, once the jobs that it awaits have finished."""
        asked = {"name": action, "arguments": arguments}
        answer = self.ask(action=asked)
        while "outcome" not in answer:
            answer = self.ask(action=asked, work=True)
        return answer["outcome"]
