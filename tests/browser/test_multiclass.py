from pathlib import Path

import pytest
from playwright.sync_api import expect


def test_from_label_pairs_to_one_class_and_an_export(calculator, page):
    calculator.open("en/multiclass/")
    assert (calculator.value("kappa"), calculator.value("auc")) == (0.6, 0.97)
    page.get_by_role("button", name="fox", exact=True).click()
    calculator.wait()
    assert (calculator.value("recall"), calculator.count("fn")) == (0.5, 2)
    expect(page.locator("#focus_class")).to_have_value("fox")

    calculator.paste("truth,predicted\na,a\na,a\na,a\na,d\na,b\nb,b\nb,b\nc,b\n")
    assert (calculator.value("macro_precision"), calculator.value("recall")) == (0.375, 0.6)
    expect(page.locator("[data-region=average-notes] .note").first).to_contain_text("counts as 0")
    page.select_option("#shares_of", "truth")
    page.check("[name=transposed]")
    expect(page.locator(".heat tbody tr:nth-child(2) td")).to_have_text(
        ["20.0%", "100.0%", "100.0%", "–", "4"]
    )
    with page.expect_download() as download:
        page.click("[data-export=matrix]")
    assert Path(download.value.path()).read_text("utf-8-sig").splitlines()[1] == "a,3,1,0,1"


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 375, "height": 700}}])
def test_editing_a_matrix_on_a_phone(calculator, page):
    calculator.open("zh/multiclass/")
    page.get_by_text("填写矩阵").click()
    page.get_by_role("button", name="添加类别").click()
    page.fill("[name=class_D]", "狼")
    page.fill("#cell_DD", "5")
    calculator.wait()
    assert calculator.value("accuracy") == 20 / 25

    page.get_by_role("button", name="删除类别 cat").click()
    calculator.wait()
    expect(page.locator(".heat tbody th")).to_have_text(["dog", "fox", "狼"])
    expect(page.locator("#cell_DD")).to_have_value("5")
    page.get_by_role("button", name="添加类别").click()
    calculator.wait()
    assert calculator.value("accuracy") == 12 / 14
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.fill("#cell_BB", "-1")
    expect(page.locator("#cell_BB")).to_have_attribute("aria-invalid", "true")
    assert "-1" in calculator.alert()
