import pytest
from pages import regions_of

from metrics_core.metrics.regression import drawing as regression_drawing
from metrics_core.metrics.regression import results as regression_results
from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset


def regions(dataset, language="en", **settings):
    return regions_of("regression", dataset, language, **settings)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("example", examples("regression"), ids=lambda example: example.name)
def test_every_example_is_drawn(example, language):
    drawn = regions(Dataset(example.text(), language), language, **{**example.settings, "tab": ""})
    assert all("<svg" in drawn[chart] for chart in ("fit", "residuals", "distribution"))
    assert 'data-metric="r2"' in drawn["average-cards"]


@pytest.mark.parametrize("copies", [1, 1600], ids=["whole", "thinned"])
@pytest.mark.parametrize("role", [None, "weight", "count"])
@pytest.mark.parametrize(
    "rows",
    [
        ["0,0"],
        ["5,7"],
        ["1e308,1.7e308", "-1e308,-1.7e308"],
        ["0,1.79e308", "0,-1.79e308"],
        ["0,5e-324", "5e-324,0"],
        ["1,1.0000000000000002", "1.0000000000000002,1"],
        ["1e22,1e22"],
    ],
    ids=" ".join,
)
def test_extreme_tables_are_drawn_with_finite_numbers(rows, role, copies):
    text = "truth,predicted,w\n" + "".join(f"{row},3\n" for row in rows) * copies
    settings = {"tolerance": "0", "scale": "2", **({role: "w"} if role else {})}
    html = "".join(regions(Dataset(text), **settings).values())
    assert 'data-metric="scaled_rmse"' in html
    assert not any(word in html for word in ("nan", "NaN", "inf ", 'inf"', "Infinity"))


def test_ticks_of_a_large_offset_count_from_it():
    drawn = regions(Dataset("truth,predicted\n1000000000,1000000001\n1000000005,1000000004"))
    assert ">Truth − 1e9<" in drawn["fit"]


def test_ids_and_the_unit_stay_text():
    dataset = Dataset("name,truth,predicted\n<q>a,1,2\n<q>b,2,4")
    drawn = regions(dataset, id="name", measure="<q>", tolerance="1")
    assert "&lt;q&gt;b" in drawn["largest-errors"]
    assert "(&lt;q&gt;)²" in drawn["average-cards"]
    assert "<q>" not in "".join(drawn.values())


def test_a_new_tolerance_neither_sums_nor_draws_the_rows_again(monkeypatch):
    dataset = Dataset(examples("regression")[0].text())
    before = regions(dataset, tolerance="2")
    for name in ("averages", "quantiles", "largest_rows"):
        monkeypatch.delattr(regression_results, name)
    monkeypatch.delattr(regression_drawing, "clouds")
    after = regions(dataset, tolerance="3")
    assert {name for name in after if after[name] is not before[name] and after[name]} == {
        "error-fields",
        "fit-marker",
        "residuals-marker",
        "distribution-marker",
        "legend",
        "asked-cards",
    }
