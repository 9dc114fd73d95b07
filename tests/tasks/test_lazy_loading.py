"""A calculator's first screen imports only what it shows."""

import json
import re
import subprocess
import sys

import pytest
from pages import CALCULATORS

from metrics_core.publish.site.examples import examples

FIRST_RENDER = """
import json, sys
from metrics_core.browser import handle
request = {"calculator": sys.argv[1], "language": "en", "settings": {}, "source": "text"}
answer = json.loads(handle(json.dumps(request), sys.stdin.buffer.read(), lambda *_: None))
print(json.dumps([answer["results"], list(sys.modules)]))
"""
ONLY_LATER = [
    *("api", "cli", "publish", "views.evidence", "views.report", "views.rows"),
    *("views.page.actions", "views.page.other_tools", "views.glossary", "numerics.draws"),
    *("inference.bootstrap", "inference.resampling", "inference.intervals", "inference.evaluator"),
]


def first_render(name):
    """The package's modules that a fresh interpreter holds once it has drawn the first example."""
    command, table = [sys.executable, "-c", FIRST_RENDER, name], examples(name)[0].text()
    results, modules = json.loads(subprocess.check_output(command, input=table.encode()))
    assert results == "current"
    return {one.removeprefix("metrics_core.") for one in modules if one.startswith("metrics_core.")}


def module_of(load_tab):
    tab = load_tab()
    (name,) = (name for name, one in sys.modules.items() if vars(one).get("TAB") is tab)
    return name.removeprefix("metrics_core.")


@pytest.mark.parametrize("name", CALCULATORS)
def test_the_first_render_imports_only_what_it_shows(name):
    loaded = first_render(name)
    open_tab, *closed_tabs = map(module_of, CALCULATORS[name].page().tabs.values())
    assert open_tab in loaded
    unwanted = [
        *ONLY_LATER,
        *closed_tabs,
        *(f"tasks.{other}" for other in CALCULATORS if other != name),
        *(f"tasks.{name}.{part}" for part in ("evaluator", "report", "rows", "page.evidence")),
    ]
    assert loaded.intersection(unwanted) == set()
    assert [one for one in loaded if re.search(r"^demos\.|decision|threshold_tab", one)] == []


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_tasks_evaluator_needs_no_views(name):
    """The benchmark runs one in a Pyodide that has no Jinja."""
    script = f"import sys, metrics_core.tasks.{name}.evaluator; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
