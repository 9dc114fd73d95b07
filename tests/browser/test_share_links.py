import pytest
from metrics_core.views.share import share_fragment

PAIRS = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n"
LINK = "#" + share_fragment(PAIRS, {"threshold": "0.35"})


def test_a_link_restores_data_and_settings(calculator, page):
    calculator.open("en/" + LINK)
    assert (calculator.value("auc"), calculator.count("tp")) == (0.75, 2)
    assert page.locator("[data-metric=recall]").is_visible()
    page.click("#share")
    page.wait_for_selector("#share-link")
    made = page.input_value("#share-address")
    other = calculator.in_new_tab().open(made.removeprefix(calculator.host.url))
    assert (other.value("auc"), other.count("tp")) == (0.75, 2)
