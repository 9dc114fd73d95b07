from bs4 import BeautifulSoup

from metrics_core.study import Dataset, Study
from metrics_core.views.page.calculator import calculator, page_translator, render

COUNTS = {"input": "counts", "tp": "1", "fp": "20", "fn": "300", "tn": "4000"}


def cells(**settings):
    study = Study(Dataset(), COUNTS | settings)
    html = render(calculator("binary"), study, page_translator("binary", "en")).regions["matrix"]
    return [
        tuple((cell.get("data-count"), cell.text) for cell in row.select("th, td"))
        for row in BeautifulSoup(html, "html.parser").select("tr")
    ]


def test_transposing_moves_headings_cells_hooks_and_totals_together():
    plain = cells()
    assert [hook for hook, _ in plain[1]] == [None, "tp", "fn", None]
    assert (plain[1][0][1], plain[1][-1][1], plain[-1][1][1]) == ("Actual positive", "301", "21")
    assert cells(transpose_matrix="true") == list(zip(*plain, strict=True))
