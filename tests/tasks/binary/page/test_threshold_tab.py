import re

import pytest
from pages import regions_of

TABLE = "y,s,amount\n1,0.9,100\n1,0.2,70\n0,0.8,999\n0,0.1,3\n"
COSTS = {"cost_fn": "amount", "cost_fp": "5"}


def tab(text=TABLE, language="en", **settings):
    return regions_of(
        "binary", text, language, **{"tab": "threshold", "label": "y", "score": "s", **settings}
    )


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "rows",
    [
        ["1,0.5,1"],
        ["0,0.5,1"],
        ["1,0.3,0", "0,0.3,0"],
        ["1,1,", "0,0,"],
        ["1,-1.7e308,1e100", "0,1.7e308,1e-100"],
        ["1,5e-324,1", "0,0,1"],
        ["0,0.9,1", "1,0.1,2", "0,0.5,3"],
    ],
)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"choose": "cost", **COSTS},
        {"choose": "cost", "cost_fn": "0", "cost_fp": "0", "slider_steps": "rank"},
        {"choose": "youden", "cost_fn": "9", "cost_fp": "1", "lower_is_positive": "s"},
        {"choose": "precision", "capacity": "0", "prevalence": "0.01"},
    ],
)
def test_edge_tables_are_drawn_with_finite_numbers(rows, settings, language):
    regions = tab("\n".join(["y,s,amount", *rows]), language, **settings)
    html = "".join(html for name, html in regions.items() if name.startswith("decision-"))
    assert 'data-metric="alerts"' in html
    assert not re.search(r"(?<![a-z])(nan|inf)\b", html)


def test_the_slider_follows_the_choice_until_it_is_moved():
    assert 'value="0.2"' in tab(choose="cost", **COSTS)["slider"]
    moved = tab(choose="cost", threshold="0.85", **COSTS)
    assert 'data-chosen="0.2"' in moved["decision-choice"]
    assert "at another threshold" in moved["decision-slider"]
    assert 'data-metric="cost" data-value="70.0"' in moved["decision-cost-cards"]


def test_only_what_breaks_a_limit_is_shaded():
    assert "barred" not in tab(capacity="4")["decision-rates"]
    # Three alerts are raised from 0.2 down to 0.1, so all up to 0.1 is shaded.
    chart = tab(capacity="3")["decision-rates"]
    start, stop = re.search(r'class="barred" d="M([\d.]+) [\d.]+H([\d.]+)', chart).groups()
    left, right = re.search(r'class="axis" d="M([\d.]+) .*?H([\d.]+)', chart).groups()
    shares = [(float(x) - float(left)) / (float(right) - float(left)) for x in (stop, start)]
    assert shares == pytest.approx([0, 0.1], abs=0.002)


@pytest.mark.parametrize("slip", [{"cost_fn": "amoun"}, {"cost_fp": "-"}, {"min_recall": "8"}])
def test_a_slip_in_a_field_is_shown_in_the_tab_with_no_result_that_rests_on_it(slip):
    regions = tab(**{"choose": "cost", **COSTS, **slip})
    assert regions["decision-problem"]
    assert regions["decision-choice"] == regions["decision-cost-cards"] == ""


def test_counts_and_predicted_labels_have_costs_and_no_choice():
    counts = tab(input="counts", tp="40", fp="90", fn="10", tn="860", cost_fn="100", cost_fp="5")
    assert 'data-metric="cost" data-value="1450.0"' in counts["decision-cost-cards"]
    labels = tab("y,p,amount\n1,0,70\n0,1,9\n", score="", predicted="p", choose="f1", **COSTS)
    assert 'data-metric="cost" data-value="75.0"' in labels["decision-cost-cards"]
    assert 'name="choose"' not in counts["decision-fields"] + labels["decision-fields"]


def test_names_and_units_stay_text():
    text = TABLE.replace("amount", "<i>a").replace(",s,", ",<i>s,")
    regions = tab(text, score="<i>s", cost_fn="<i>a", cost_fp="5", cost_unit="<i>u", choose="cost")
    assert "<i>" not in "".join(regions.values())
