"""The Columns view, used as a person would."""

import io
import random

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from metrics_core import binary


def clinic():
    """A workbook with a cover sheet, and its columns. Albumin is low in the ill."""
    rng = random.Random(1)
    ill = [rng.random() < 0.4 for _ in range(120)]
    columns = {
        "住院号": list(range(230001, 230121)),
        "分组": ["病例" if one else "对照" for one in ill],
        "年龄": [rng.randint(18, 90) for _ in ill],
        "PCT": [round(rng.lognormvariate(0 if one else -2, 1.2), 2) for one in ill],
        "CRP": [round(rng.lognormvariate(3.5 if one else 2.6, 0.8), 1) for one in ill],
        "白蛋白": [round(rng.gauss(33 if one else 40, 5), 1) for one in ill],
    }
    book, file = Workbook(), io.BytesIO()
    book.active.append(["脓毒症标志物研究"])
    sheet = book.create_sheet("数据")
    sheet.append(list(columns))
    for row in zip(*columns.values(), strict=True):
        sheet.append([*row[:3], "<0.03" if row[3] < 0.03 else row[3], *row[4:]])
    book.save(file)
    return file.getvalue(), columns


@pytest.mark.parametrize("context_options", [{}, {"viewport": {"width": 390, "height": 664}}])
def test_a_clinics_workbook_goes_to_results_through_one_screen(calculator, page):
    file, columns = clinic()
    calculator.open("zh/").open_file("clinic.xlsx", file, state="error")
    expect(page.locator("#columns-title")).to_be_in_viewport()
    expect(page.locator("#sheet")).to_contain_text("数据")
    # None of these waits for the one before it.
    for column, role in (
        ("分组", "label"),
        ("白蛋白", "score"),
        ("PCT", "score"),
        ("CRP", "score"),
    ):
        page.select_option(f"[data-role-of='{column}']", role)
    page.locator(".column-switch").get_by_role("button", name="病例").click()
    page.locator(".column-switch.asked").get_by_role("button", name="偏低").click()
    expect(page.locator(".column-switch.asked")).to_have_count(0)
    expect(page.locator(".results")).to_be_hidden()
    page.click("#show-results")
    calculator.wait()
    expect(page.locator("#columns")).to_be_hidden()
    expect(page.locator(".columns")).to_contain_text("白蛋白、PCT、CRP")
    wanted = binary(columns["分组"], columns["白蛋白"], positive="病例", lower_is_positive=True)
    assert calculator.value("auc") == wanted.auc.value > 0.8
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_menus_beside_the_data_lead_straight_to_results(calculator, page):
    table = b"outcome,a,b\nGood,1.5,0.1\nPoor,2.5,0.9\nGood,3.5,0.5\nPoor,4.5,0.4\n"
    calculator.open().open_file("markers.csv", table, state="error")
    expect(page.locator("#columns [role=alert]")).to_contain_text("positive class")
    page.select_option("#score", "b")
    page.select_option("#positive", "Poor")
    expect(page.locator("[data-metric=auc]").first).to_be_visible()
    expect(page.locator("#notices [role=alert]")).to_be_attached()


def test_a_table_that_suits_another_calculator_opens_there(calculator, page):
    table = "actual,predicted\n30.5,31\n25.1,24.1\n40.2,42.2\n35.7,29.2\n18.4,18.4\n"
    calculator.open().open_file("prices.csv", table.encode(), state="error")
    page.click("[data-open-in=regression]")
    page.wait_for_url("**/regression/")
    expect(page.locator("#held-name")).to_have_text("prices.csv")
    calculator.wait()
    assert calculator.value("mae") == pytest.approx(2)
