import pytest

from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.render import render
from metrics_core.views.translator import LANGUAGES, translator


def tab(text, language="en", **settings):
    study = Study(Dataset(text, language), {"tab": "calibration", **settings})
    return render(calculator_page(TASKS["binary"]()), study, translator(language))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("binning", ["width", "count"])
@pytest.mark.parametrize(
    "settings", [{}, {"weight": "w"}, {"count": "w"}, {"unit": "w"}, {"lower_is_positive": "s"}]
)
@pytest.mark.parametrize(
    "lines",
    [
        "1,0.5,1",
        "0,0,2\n0,0,1",
        "1,1,1\n0,0,3",
        "1,5e-324,1\n0,5e-324,1\n0,1e-300,9000000000000000",
        "1,0.2,1\n0,0.4,2\n1,0.6,1\n0,0.8,5",
    ],
)
def test_awkward_tables_are_drawn(lines, settings, binning, language):
    drawn = tab(f"y,s,w\n{lines}", language, label="y", score="s", binning=binning, **settings)
    assert drawn.results == "current"
    assert drawn.regions["calibration-cards"].count("data-metric") == 5
    assert drawn.regions["reliability"].count('role="img"') == 2
    assert ("Wilson 区间</th>" in drawn.regions["reliability"]) == (
        language == "zh" and "weight" not in settings
    )


@pytest.mark.parametrize(
    ("text", "settings", "said"),
    [
        ("1,2.5\n0,-1", {}, "run from -1 to 2.5"),
        ("y,p\n1,1\n0,1", {"label": "y", "predicted": "p"}, "Predicted labels"),
        ("", {"input": "counts", "tp": "1", "fp": "2", "fn": "3", "tn": "4"}, "Four counts"),
    ],
)
def test_without_probabilities_the_tab_says_so(text, settings, said):
    regions = tab(text, **settings).regions
    assert said in regions["calibration-notice"]
    assert regions["reliability"] == regions["calibration-fields"] == ""


def test_a_mistyped_field_stays_to_be_mended():
    drawn = tab("1,0.9\n0,0.2", bins="many")
    assert drawn.at_fault == "bins"
    assert 'value="many"' in drawn.regions["calibration-fields"]


def test_the_axes_close_in_on_rare_positives_despite_one_high_score():
    text = "y,s,n\n0,0.001,5000\n1,0.001,5\n0,0.01,5000\n1,0.01,60\n1,0.99,1"
    drawn = tab(text, label="y", score="s", count="n", binning="count", bins="2")
    assert "The axes stop at 0.02 " in drawn.regions["reliability"]
    assert "0.0196 to 1" in drawn.regions["reliability"]
