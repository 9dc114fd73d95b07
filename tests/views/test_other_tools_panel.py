"""The panel that sets other tools' numbers beside this site's."""

import pytest
from other_tools_support import PAIRS, TIED, table
from pages import CALCULATORS, regions_of

from metrics_core.publish.site.examples import examples


def differing(text):
    return f'<td class="differs">{text}</td>'


def panel(name, text, language="en", **settings):
    return regions_of(name, text, language, **{"differences": "true", **settings}).get(
        "differences"
    )


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", CALCULATORS)
def test_every_example_is_drawn(name, language):
    for example in examples(name):
        settings = {**example.settings, "tab": ""}
        assert "#elsewhere" in panel(name, example.text(), language, **settings)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("name", "text", "settings", "shown"),
    [
        ("binary", "label,score\n1,0", {"threshold": "0"}, "34.5388"),
        ("binary", "label,score\n1,1.7e308\n0,-1.7e308", {"threshold": "1"}, differing("0")),
        ("binary", "label,predicted\n1,0\n0,0", {}, differing("NA")),
        ("binary", "label,score\n<i>,0.9\n<b>,0.6", {"positive": "<i>"}, "&lt;b&gt;"),
        ("multiclass", table("label,predicted", [(f"<{n}>", "x") for n in range(30)]), {}, "&lt;0"),
        ("regression", "actual,predicted\n0,1e300\n1,2", {}, "∞"),
        ("regression", "actual,predicted\n0,1\n2,1", {}, "2251799813685248"),
        ("regression", "actual,predicted\n4,5", {}, "<td>25.0000%</td>" + differing("0.2500")),
        ("binary", "label,score\n1,0", {}, differing("36.0437") + differing("15.9424")),
        ("regression", "actual,predicted\n0.1,0.1\n0.1,1", {}, differing("0.0000")),
        ("regression", "actual,predicted\n1,3\n2,3", {}, differing("NA")),
        ("ranking", "relevance,score\n1,2\n1,1", {"k": "1"}, differing("1.0000")),
        ("ranking", "relevance,score\n0,1", {}, differing("0.0000")),
        ("ranking", TIED, {"k": "2"}, "0.5000"),
    ],
)
def test_edges_are_drawn(name, text, settings, shown, language):
    assert shown in panel(name, text, language, **settings)


def test_close_figures_get_the_decimals_that_tell_them_apart():
    text = "label,score,n\n1,0.9,1000000\n1,0.5,1\n0,0.1,5"
    assert "<td>1.000000</td>" + differing("0.999999") in panel("binary", text, count="n")


def test_it_says_when_nothing_differs():
    for counts in ("6428", "0000"):
        typed = dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True))
        assert "Nothing differs" in panel("binary", "", input="counts", **typed)
    assert "Nothing differs" in panel("regression", "actual,predicted\n1,1\n2,2")


def test_nothing_is_computed_while_it_is_out_of_sight():
    assert panel("binary", PAIRS, differences="") is None
    assert panel("binary", PAIRS, tab="calibration") is None
