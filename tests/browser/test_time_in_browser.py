"""A dated file, from the offer of its dates to its weeks under a daily capacity."""

from playwright.sync_api import expect

DATED = "label,score,day\n" + "".join(
    f"{row % 2},0.{row * 7 % 10}{row},{3 + row % 12}/6/2026\n" for row in range(72)
)


def test_a_dated_file_is_followed_week_by_week(calculator, page):
    calculator.open().open_file("dated.csv", DATED.encode())
    calculator.wait()
    page.click("#tab-groups")
    page.get_by_role("button", name="See the results week by week").click()
    expect(page.locator(".period-figures svg.chart")).to_have_count(4)
    expect(page.locator("#panel-groups tbody th small")).to_have_text(["incomplete"])

    page.click("#tab-threshold")
    page.fill("#test_from", "2026/6/8")
    page.fill("#daily_capacity", "0")
    calculator.wait()
    page.click("#tab-groups")
    expect(page.locator(".period-figures")).to_contain_text("PSI against the validation rows")
    expect(page.locator(".period-figures")).to_contain_text("The capacity of 0 is exceeded")
