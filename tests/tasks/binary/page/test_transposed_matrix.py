from pages import regions_of, soup

COUNTS = {"input": "counts", "tp": "1", "fp": "20", "fn": "300", "tn": "4000"}


def cells(**settings):
    html = regions_of("binary", "", **COUNTS, **settings)["matrix"]
    return [
        tuple((cell.get("data-count"), cell.text) for cell in row.select("th, td"))
        for row in soup(html).select("tr")
    ]


def test_transposing_moves_headings_cells_hooks_and_totals_together():
    plain = cells()
    assert [hook for hook, _ in plain[1]] == [None, "tp", "fn", None]
    assert (plain[1][0][1], plain[1][-1][1], plain[-1][1][1]) == ("Actual positive", "301", "21")
    assert cells(transpose_matrix="true") == list(zip(*plain, strict=True))
