"""A real notebook, run in a kernel of this Python."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from pages import soup

CELLS = (
    f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import metrics_core
data = {{"ill": [1, 1, 0, 0], "new": [0.9, 0.4, 0.8, 0.3], "<old>": [0.6, 0.2, 0.7, 0.3]}}
result = metrics_core.binary("ill", ["new", "<old>"], data=data, require="auc>=0.9")
result
""",
    "result.auc",
    "metrics_core.multiclass([0, 1, 2], [0, 1, 1], language='zh')",
    "metrics_core.regression([1, 2, 4], [1, 3, 3])",
    "sys.executable",
)


def test_a_result_is_one_screen_with_the_cards_folded(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, kernel_name="python3", timeout=300, startup_timeout=300).execute()
    *shown, python = (cell.outputs[-1].data for cell in notebook.cells)
    assert python["text/plain"] == repr(sys.executable)
    whole, metric, classes, errors = (soup(one["text/html"]) for one in shown)

    assert len(whole.select("details:not([open]) .card")) == len(whole.select(".card")) > 10
    assert whole.select_one(".facts").text.startswith("Truth: ill · Score: new, <old>")
    assert whole.select_one(".requirement.failed code").text == "auc>=0.9"
    assert [one.text for one in whole.select(".data-table tbody th")] == ["new", "<old>"]
    assert len(whole.select(".at-a-glance [data-count]")) == 4
    assert len(whole.select(".at-a-glance svg.chart")) == 2
    assert not whole.select("script, button, a")
    assert shown[0]["text/plain"].startswith("Truth: ill")

    assert [card["data-value"] for card in metric.select(".card")] == ["0.75"]
    assert not metric.select("details")
    assert classes.select(".at-a-glance table") and "计算过程" in classes.summary.text
    assert errors.select(".at-a-glance svg.chart")
