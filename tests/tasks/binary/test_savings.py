"""The cost of an alert, savings and amounts, from the table to the sentence and the report."""

import json
import math
from random import Random
from statistics import NormalDist, stdev

import pytest
from pages import Worker, regions_of, soup

import metrics_core
from metrics_core.cli import main

TABLE = """y,s,amount,review,day
1,0.9,100,4,2026-06-01
0,0.8,999,6,2026-06-01
1,0.6,70,2,2026-06-02
1,0.3,30,1,2026-06-02
0,0.2,3,50,2026-06-03
0,0.1,5,9,2026-06-03
"""
Y, S, AMOUNTS = [1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.6, 0.3, 0.2, 0.1], [100, 999, 70, 30, 3, 5]
MONEY = {"cost_fn": "amount", "cost_alert": "10", "amount": "amount"}
Z = NormalDist().inv_cdf(0.975)


def tab(text=TABLE, language="en", **settings):
    given = {"tab": "threshold", "label": "y", "score": "s", "resamples": "200", **settings}
    return regions_of("binary", text, language, **given)


def sentence(text=TABLE, language="en", **settings):
    return soup(tab(text, language, **settings)["decision-answer"]).get_text().strip()


def payments(rows):
    random = Random(1)
    y = [int(random.random() < 0.1) for _ in range(rows)]
    scores = [round(random.gauss(1.5 * truth, 1), 4) for truth in y]
    return y, scores, [round(random.uniform(10, 200), 2) for _ in y]


def test_every_alert_is_charged_and_an_omitted_cost_is_zero():
    result = metrics_core.binary(
        Y, S, cost_fn=AMOUNTS, cost_alert=10, amount=AMOUNTS, current_threshold=0.85
    )
    keys = ("cost", "saving", "cost_current", "saving_vs_current", "cost_flagging_everything")
    assert [result.metrics[key].value for key in keys] == [60, 140, 110, 50, 60]
    assert result.amount_recall.value == 0.85
    assert (result.rule()["cost_fp"], result.rule()["cost_alert"]) == (0, 10)


def test_four_counts_take_a_cost_for_every_alert():
    result = metrics_core.counts(tp=40, fp=90, fn=10, tn=860, cost_fn=100, cost_fp=5, cost_alert=2)
    assert (result.cost.value, result.saving.value) == (1710, 3290)
    assert result.calibrated_threshold.value == 7 / 105


def test_todays_threshold_without_costs_says_what_it_needs():
    assert "costs" in metrics_core.binary(Y, S, current_threshold=0.2).saving_vs_current.reason


def test_a_negative_amount_is_refused_only_on_a_positive():
    assert metrics_core.binary(Y, S, amount=[1, -1, 1, 2, 0, 0]).amount_recall.value == 0.5
    with pytest.raises(metrics_core.InputError, match="an amount"):
        metrics_core.binary(Y, S, amount=[-1, 1, 1, 2, 0, 0])


def test_a_row_is_charged_in_the_rows_file_as_in_the_total(command, tmp_path):
    path = tmp_path / "rows.csv"
    costs = ("--cost-fn", "amount", "--cost-fp", "1", "--cost-alert", "review")
    command("binary", "--label", "y", "--score", "s", *costs, "--rows", str(path), table=TABLE)
    head, *lines = (line.split(",") for line in path.read_text("utf-8-sig").splitlines())
    charged = {line[head.index("s")]: float(line[head.index("cost")]) for line in lines}
    assert charged == {"0.9": 4, "0.8": 7, "0.6": 2, "0.3": 30, "0.2": 0, "0.1": 0}


@pytest.mark.parametrize(
    ("rows", "method", "tolerance"), [(600, "bootstrap", 0.15), (20_000, "linearised", 1e-4)]
)
def test_the_intervals_are_those_of_each_rows_own_difference(rows, method, tolerance):
    y, scores, amounts = payments(rows)
    money = {"cost_fn": amounts, "cost_alert": 5, "amount": amounts, "current_threshold": 1.2}
    keys = ("saving", "saving_vs_current", "amount_recall")
    result = metrics_core.binary(y, scores, threshold=0.8, intervals=True, **money)
    each = list(zip(y, scores, amounts, strict=True))
    total, share = sum(truth * a for truth, _, a in each), result.amount_recall.value
    terms = (
        [(truth * a - 5) * (s >= 0.8) for truth, s, a in each],
        [(truth * a - 5) * (0.8 <= s < 1.2) for truth, s, a in each],
        [truth * a * ((s >= 0.8) - share) / total for truth, s, a in each],
    )
    for key, own in zip(keys, terms, strict=True):
        given = result.to_dict()["metrics"][key]
        low, high = given["interval"]
        assert given["interval_method"] == method
        assert high - low == pytest.approx(2 * Z * stdev(own) * math.sqrt(rows), rel=tolerance)


def test_savings_are_compared_and_grouped():
    y, scores, amounts = payments(200)
    result = metrics_core.binary(
        y,
        {"new": scores, "old": scores[::-1]},
        threshold=1,
        cost_fn=amounts,
        cost_alert=5,
        amount=amounts,
        current_threshold=2,
        group=["a", "b"] * 100,
        intervals=True,
        resamples=50,
    ).to_dict()
    gaps = result["comparisons"][0]["metrics"]
    assert gaps["saving"]["value"] == pytest.approx(-gaps["cost"]["value"])
    assert gaps["saving"]["interval"] == pytest.approx([-x for x in gaps["cost"]["interval"][::-1]])
    assert gaps["amount_recall"]["interval"][0] > 0
    for key in ("saving", "saving_vs_current"):
        parts = [group["metrics"][key]["value"] for group in result["groups"].values()]
        assert sum(parts) == pytest.approx(result["metrics"][key]["value"])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (
            MONEY | {"choose": "cost", "time": "day", "cost_unit": "EUR"},
            "Over 3 days, the rule s ≥ 0.3 raises 1.33 alerts a day (4 in all), catches 100.0% of "
            "the positives (3 of 3) and 100.0% of their amount, and saves 160.00 EUR against "
            "flagging nothing.",
        ),
        (
            {"cost_alert": "10", "current_threshold": "0.55"},
            "The rule s ≥ 0.5 raises 3 alerts (50.0% of the samples), catches 66.7% of the "
            "positives (2 of 3), costs 30.00 more than flagging nothing, and costs the same as "
            "today's threshold of 0.55.",
        ),
        (
            {"cost_fn": "1", "cost_alert": "10", "choose": "cost"},
            "Flagging nothing raises 0 alerts (0.0% of the samples), catches 0.0% of the positives "
            "(0 of 3), and costs 3.00.",
        ),
    ],
)
def test_the_tab_opens_on_the_rule_and_what_it_saves(settings, expected):
    assert sentence(**settings) == expected


def test_the_saving_against_today_has_its_interval_unasked():
    regions = tab(**MONEY, current_threshold="0.85")
    assert "saves 50.00 (95% CI" in regions["decision-answer"]
    assert "card-interval" in regions["decision-todays-cards"]
    assert "just 1 positive differently" in regions["decision-todays-cards"]
    assert "比现行阈值（0.85）节省 50.00（95% CI" in sentence(
        language="zh", **MONEY, current_threshold="0.85"
    )


def test_the_range_near_the_lowest_cost_is_worded_and_shaded():
    regions = tab(TABLE + "1,0.01,9000,0,\n", cost_fn="amount", cost_alert="10", capacity="5")
    assert "every threshold from 0.2 to 0.9 costs within 1%" in regions["decision-near-best"]
    assert 'class="near-best"' in regions["decision-cost"]


def test_the_menus_offer_numeric_columns_that_have_no_role():
    fields = soup(tab(cost_fn="amount", cost_fp="5")["decision-fields"])

    def offered(menu):
        return [
            (one["value"], one.has_attr("selected")) for one in fields.select(f"#{menu} option")
        ]

    assert offered("cost_fn-column") == [("", False), ("amount", True), ("review", False)]
    assert offered("cost_fp-column")[0] == ("5", True)
    assert [value for value, _ in offered("amount")] == ["", "amount", "review"]
    assert (
        soup(tab("y,s\n1,0.9\n0,0.1\n")["decision-fields"]).select(
            "#amount, #current_threshold, .cost-entry select"
        )
        == []
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_report_opens_on_the_decision_and_replays(language, tmp_path, capsys):
    rows = (
        f"{y},{s},{a},2026-06-{1 + n // 20:02}"
        for n, (y, s, a) in enumerate(zip(*payments(400), strict=True))
    )
    table, path = tmp_path / "payments.csv", tmp_path / "report.html"
    table.write_text("\n".join(["y,s,amount,day", *rows]))
    options = (
        "--label y --score s --cost-fn amount --cost-alert 5 --amount amount --choose cost"
        " --time day --test-from 2026-06-11 --daily-capacity 4 --current-threshold 2.5 --intervals"
        f" --resamples 50 --json --lang {language}"
    )
    assert main(["binary", str(table), *options.split(), "--report", str(path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    page = soup(path.read_text("utf-8")).select_one(".first-page")
    opening = page.select_one("p").text
    assert f"s ≥ {printed['threshold']}" in opening
    for key in ("saving", "saving_vs_current"):
        metric = printed["metrics"][key]
        assert all(f"{abs(x):,.2f}" in opening for x in (metric["value"], *metric["interval"]))
    assert len(page.select(".alternatives tbody tr")) == 3
    assert printed["daily"]["busiest_day"] in page.text
    assert str(printed["near_best"]["loosest"]) in page.select_one(".grounds").text
    assert main(["replay", str(path), str(table)]) == 0


def test_a_row_without_its_amount_gets_one_note_and_no_link_to_other_rows():
    notes = soup(tab(TABLE + "1,0.7,,1,2026-06-03\n", **MONEY)["decision-cost-notes"])
    (note,) = notes.select(".note")
    assert "left out of the costs and the amount caught" in note.text and "line 8" in note.text
    assert not note.select("button")


@pytest.mark.parametrize(
    ("rows", "settings", "rule", "chosen"),
    [
        ("1,<0.03 1,<0.03 0,0.03 0,2.5", {"lower_is_positive": "s"}, "s < 0.03", "<0.03"),
        ("1,>100 1,>100 0,100 0,<5", {}, "s > 100", ">100"),
        ("1,<3 1,<3 0,3 0,50", {"lower_is_positive": "s", "percent": "true"}, "< 0.03", "<0.03"),
    ],
)
def test_a_rule_at_a_detection_limit_names_the_limit(rows, settings, rule, chosen):
    regions = tab("\n".join(["y,s", *rows.split()]), choose="youden", **settings)
    assert f"{rule} raises 2 alerts" in soup(regions["decision-answer"]).text
    assert soup(regions["decision-rule"]).code.text.endswith(rule)
    assert soup(regions["decision-choice"]).select_one(".choice-value").text == chosen


@pytest.mark.parametrize("written", ["${}", "￥{}.00", "{} EUR", "{}元"])
def test_a_column_of_amounts_may_carry_one_currency(written):
    def table(amounts):
        rows = (f"{y},{s},{amount}" for y, s, amount in zip(Y, S, amounts, strict=True))
        return "\n".join(["y,s,amount", *rows])

    amounts = list(map(written.format, AMOUNTS))
    assert "saves 140.00 against" in sentence(table(amounts), **MONEY)
    assert soup(tab(table(amounts))["decision-fields"]).select("#amount [value=amount]")
    assert "£100" in tab(table(["£100", *amounts[1:]]), **MONEY)["decision-problem"]


@pytest.mark.parametrize(("capacity", "shown"), [("1", "1.33)"), ("1.331", "1.333333)")])
def test_a_broken_daily_capacity_has_the_decimals_that_show_it(capacity, shown):
    regions = tab(time="day", threshold="0.3", daily_capacity=capacity)
    assert f"(it is {shown}" in regions["decision-rule"]


@pytest.mark.parametrize("split", [{}, {"time": "day", "test_from": "2026-06-03"}])
@pytest.mark.parametrize(
    "change",
    [{"capacity": "2"}, {"min_recall": "0.9"}, {"cost_alert": "60"}, {"current_threshold": "0.7"}],
)
def test_the_tab_after_a_change_is_the_tab_drawn_afresh(split, change):
    settings = {"tab": "threshold", "label": "y", "score": "s", "choose": "cost", **MONEY, **split}
    used = Worker(TABLE, "binary", "en", **settings)
    used.settings |= change
    used.ask()
    assert used.regions == Worker(TABLE, "binary", "en", **settings | change).regions
