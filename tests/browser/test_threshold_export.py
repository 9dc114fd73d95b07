import csv
import json

from playwright.sync_api import expect

# On validation the cheapest rule misses nothing; on test it raises one alert too many.
PAYMENTS = b"""fraud,score,amount,part
1,0.9,100,validation
0,0.7,20,validation
1,0.30000000000000004,70,validation
0,0.2,15,validation
1,0.8,40,test
0,0.6,10,test
0,0.5,10,test
0,0.4,10,test
1,0.1,25,test
"""


def saved(page, name):
    with page.expect_download() as download:
        page.click(f"[data-export={name}]")
    return download.value.path().read_text(encoding="utf-8")


def test_from_a_file_with_amounts_and_a_split_to_an_exported_threshold(calculator):
    page = calculator.open().page
    calculator.open_file("payments.csv", PAYMENTS, state="error")
    page.locator("#alert").get_by_role("button", name="fraud").click()
    calculator.wait()
    calculator.give_role("part", "split")
    page.click("#tab-threshold")
    page.select_option("#cost_fn-column", "amount")
    page.fill("#cost_fp", "5")
    page.fill("#capacity", "3")
    page.select_option("#choose", "cost")
    calculator.wait()
    assert page.input_value("#cost_fn") == "amount"
    assert page.input_value("#threshold") == "0.30000000000000004"
    assert (calculator.value("cost"), calculator.value("alerts")) == (40, 4)
    assert "not on the test rows: capacity 3" in page.inner_text(".choice-box")

    page.fill("#threshold", "0.75")
    calculator.wait()
    assert calculator.value("cost") == 25
    page.get_by_role("button", name="Move the slider to it").click()
    calculator.wait()

    page.fill("#current_threshold", "0.75")
    calculator.wait()
    assert calculator.value("saving_vs_current") == -15
    expect(page.locator("#panel-threshold .answer")).to_contain_text("costs 15.00 (95% CI")

    rule = json.loads(saved(page, "rule"))
    assert rule["flag_if"] == "score >= 0.30000000000000004"
    assert (rule["threshold"], rule["choice"]["chosen_on"]) == (0.1 + 0.2, "validation")
    rows = csv.DictReader(saved(page, "thresholds").splitlines())
    costs = [float(row["cost"]) for row in rows if row["part"] == "validation"]
    assert costs == [170, 70, 75, 5, 10]
