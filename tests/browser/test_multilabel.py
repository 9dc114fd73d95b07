import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 390, "height": 700}}])
def test_from_multiclass_to_sets_and_scores_on_a_phone(calculator, page):
    calculator.open("en/multiclass/")
    calculator.paste("true,pred\nbug|ui,bug\n,\ndocs,docs|ui\nui,ui\n")
    page.locator(".note", has_text="multilabel").locator("button, a").first.click()
    page.wait_for_url("**/multilabel/**")
    calculator.wait()
    expect(page.locator("[data-region=answer]")).to_contain_text("right in 2 of 4 rows")
    assert calculator.value("hamming_loss") == 2 / 12
    links = page.locator(".masthead nav a").all()
    assert len({link.bounding_box()["y"] for link in links[:-1]}) == 1
    assert links[-1].bounding_box()["y"] <= links[0].bounding_box()["y"]

    calculator.paste("true_a,true_b,prob_a,prob_b\n1,0,0.9,0.1\n0,1,0.2,0.4\n1,1,0.6,0.7\n")
    assert calculator.value("micro_recall") == 0.75
    page.locator("#slider").fill("40")
    expect(page.locator("#threshold")).to_have_value("0.4")
    calculator.wait()
    assert (calculator.value("micro_recall"), calculator.value("macro_ap")) == (1, 1)
    assert page.locator("#threshold").bounding_box()["width"] > 50
