"""The combined model, against a textbook's logistic regression."""

import json
import math
from random import Random
from statistics import NormalDist

import pytest
from binary_oracles import auc_by_pairs
from evidence_tables import mixed, note_keys, repeated, study, summary, values
from marker_oracles import Logistic
from pages import Worker, regions_of, rows, soup

import metrics_core
from metrics_core.cli import main
from metrics_core.inference.stratified_folds import stratified_folds
from metrics_core.numerics import steps
from metrics_core.problems import Refusal
from metrics_core.study import jobs
from metrics_core.tasks.binary.plan import plan

COLUMNS = mixed(120)
MARKERS = ["a", "b", "p_x"]
ASKED = {"label": "y", "score": MARKERS, "combine": True}
ON_THE_PAGE = {
    "label": "y",
    "score": tuple(MARKERS),
    "combine": "true",
    "tab": "compare",
    "resamples": "20",
}
Z = NormalDist().inv_cdf(0.975)


def table(columns=COLUMNS, markers=MARKERS, weights=None):
    scores = zip(*map(columns.get, markers), strict=True)
    return list(zip(columns["y"], scores, weights or [1] * len(columns["y"]), strict=True))


def combined(columns=COLUMNS, **settings):
    return summary("binary", columns, **ASKED | settings)


def fit(columns=COLUMNS, **settings):
    return combined(columns, **settings).facts["combination"]


def terms(findings, part="coefficient"):
    return [getattr(term, part) for term in (findings.intercept, *findings.terms.values())]


def auc(oracle, some):
    return float(auc_by_pairs([(y, oracle.chance(x)) for y, x, _ in some]))


def as_csv(columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines)


def test_the_equation_its_odds_ratios_and_its_tests(monkeypatch):
    monkeypatch.setattr(steps, "STEP", 50)
    whole, oracle = combined(), Logistic(table())
    findings = whole.facts["combination"]
    assert terms(findings) == pytest.approx(oracle.coefficients, rel=1e-9)
    assert terms(findings, "error") == pytest.approx(oracle.errors(), rel=1e-7)
    b, error = oracle.coefficients[2], oracle.errors()[2]
    assert findings.terms["b"].odds_ratio.value == pytest.approx(math.exp(b))
    ends = math.exp(b - Z * error), math.exp(b + Z * error)
    assert findings.terms["b"].interval.bounds == pytest.approx(ends)
    assert findings.terms["b"].p == pytest.approx(2 * NormalDist().cdf(-abs(b) / error))
    for name in MARKERS:
        chi2 = 2 * (oracle.log_likelihood() - Logistic(table(markers=[name])).log_likelihood())
        # With two degrees of freedom the tail is exp(−χ²/2).
        assert findings.tests[name] == pytest.approx((chi2, 2, math.exp(-chi2 / 2)))
    assert list(whole.parts["models"]) == [*MARKERS, "combined"]
    assert values(whole.parts["models"]["combined"])["auc"] == auc(oracle, table())
    assert values(whole) == values(combined(combine=False))


def test_on_its_own_rows_it_is_optimistic_and_its_differences_are_not_tested():
    whole = combined(intervals=True, resamples=20, all_pairs=True, group="site")
    assert whole.parts["models"]["combined"].facts["optimistic"] is True
    assert "combination.validated" in note_keys(whole)
    for comparison in (*whole.comparisons, *whole.parts["groups"]["north"].comparisons):
        is_nested = comparison.second == "combined"
        differences = [comparison.differences[key] for key in ("auc", "recall", "ap")]
        assert all(one.number is not None for one in differences)
        assert {one.verdict == "untested" for one in differences} == {is_nested}
        assert (differences[0].test is None) == is_nested


@pytest.mark.parametrize("drawing", [{}, {"count": "n"}, {"unit": "shop"}, {"block": 4}], ids=str)
def test_each_fold_is_judged_by_a_fit_to_the_others(drawing):
    truth, counts = bytes(COLUMNS["y"]), COLUMNS["n"] if "count" in drawing else [1] * 120
    folds = steps.finished(stratified_folds(plan(study(COLUMNS, **ASKED, **drawing)), truth, 3))
    assert list(map(sum, zip(*folds, strict=True))) == counts
    expected = []
    for held in folds:
        rest = [n - own for n, own in zip(counts, held, strict=True)]
        expected.append(auc(Logistic(table(weights=rest)), table(repeated(COLUMNS, held))))
    findings = fit(seed=3, **drawing)
    assert (len(folds), findings.cross_validation.aucs) == (10, pytest.approx(expected))
    assert findings.cross_validated_auc == pytest.approx(sum(expected) / 10)
    assert fit(seed=4, **drawing).cross_validated_auc != findings.cross_validated_auc
    if size := {"unit": 3, "block": 4}.get("".join(drawing)):
        assert all(held[line] == held[line - line % size] for held in folds for line in range(120))
    else:
        positives = [sum(y * n for y, n in zip(truth, held, strict=True)) for held in folds]
        assert max(positives) - min(positives) <= 1


def test_markers_of_pure_noise_look_good_only_on_the_rows_they_were_fitted_on():
    random, names = Random(2), [f"m{place}" for place in range(20)]
    noise = {"y": [0, 1] * 40} | {name: [random.random() for _ in range(80)] for name in names}
    findings = fit(noise, score=names)
    assert findings.auc.value > 0.7 > 0.6 > findings.cross_validated_auc
    assert "combination.few_rows" in note_keys(findings)


@pytest.mark.parametrize(("positives", "warns"), [(29, True), (30, False)])
def test_the_warning_starts_below_ten_rows_per_marker(positives, warns):
    columns = COLUMNS | {"y": [int(line < positives) for line in range(120)]}
    assert ("combination.few_rows" in note_keys(combined(columns))) == warns


def test_with_a_split_it_is_fitted_on_the_choosing_rows_and_tested_on_the_others():
    whole = combined(COLUMNS | {"part": ["train"] * 80 + ["test"] * 40}, split="part")
    findings, oracle = whole.facts["combination"], Logistic(table()[:80])
    assert terms(findings) == pytest.approx(oracle.coefficients)
    assert (findings.optimistic, findings.tests, findings.cross_validation) == (False, {}, None)
    model = whole.parts["models"]["combined"]
    assert (values(model)["auc"], model.facts["optimistic"]) == (auc(oracle, table()[80:]), False)
    assert whole.comparisons[-1].differences["auc"].test.p is not None


@pytest.mark.parametrize(("other", "why"), [("test", "one_part"), ("train", "no_rows")])
def test_a_split_may_leave_nothing_to_fit_on(other, why):
    columns = {"part": [other] * 80 + ["test"] * 40, "b": [None] * 80 + COLUMNS["b"][80:]}
    whole = combined(COLUMNS | columns, split="part")
    assert (f"no_fit.{why}" in note_keys(whole), list(whole.parts["models"])) == (True, MARKERS)


def test_a_report_of_every_finding_replays(tmp_path):
    path, report = tmp_path / "markers.csv", tmp_path / "report.html"
    path.write_text(as_csv(COLUMNS))
    asked = "--label y --score a --score b --combine --partial-fpr 0.2 --choose youden"
    options = f"{asked} --threshold-interval --resamples 20 --lang en --report".split()
    assert main(["binary", str(path), *options, str(report)]) == 0
    text = soup(report.read_text("utf-8")).get_text()
    assert all(words in text for words in ("logit(P)", "Partial AUC", "Recall, left out"))
    assert metrics_core.replay(report, path)


def test_counted_lines_are_their_rows_written_out():
    counted, written_out = fit(count="n"), fit(repeated(COLUMNS, COLUMNS["n"]))
    for part in ("coefficient", "error"):
        assert terms(counted, part) == pytest.approx(terms(written_out, part))
    assert counted.tests["a"] == pytest.approx(written_out.tests["a"])
    assert counted.cross_validated_auc == pytest.approx(written_out.cross_validated_auc)


@pytest.mark.parametrize(
    "drawing", [{"weight": "w"}, {"unit": "shop"}, {"unit": "shop", "weight": "w"}], ids=str
)
def test_weights_and_units_give_sandwich_errors_and_no_tests(drawing):
    findings, oracle = fit(**drawing), Logistic(table(weights=COLUMNS.get(drawing.get("weight"))))
    assert terms(findings) == pytest.approx(oracle.coefficients)
    units = COLUMNS["shop"] if "unit" in drawing else range(120)
    assert terms(findings, "error") == pytest.approx(oracle.sandwich_errors(units))
    assert findings.tests == {}
    assert "combination.no_tests" in note_keys(findings)


def test_merged_units_are_fitted_on_each_markers_most_positive_value():
    merged = {
        name: [extreme(COLUMNS[name][at : at + 3]) for at in range(0, 120, 3)]
        for name, extreme in (("y", max), ("a", max), ("b", min), ("p_x", max))
    }
    findings = fit(unit="shop", aggregate="max", lower_is_positive="b")
    assert terms(findings) == pytest.approx(Logistic(table(merged)).coefficients)
    assert terms(findings, "variable")[1:3] == ["max(a)", "min(b)"]


def test_a_marker_that_is_low_in_the_ill_gets_a_negative_coefficient():
    turned = combined(COLUMNS | {"a": [-a for a in COLUMNS["a"]]}, lower_is_positive="a")
    assert turned.facts["combination"].terms["a"].coefficient == pytest.approx(-terms(fit())[1])
    assert values(turned.parts["models"]["combined"]) == pytest.approx(
        values(combined().parts["models"]["combined"])
    )


@pytest.mark.parametrize("factor", [1e-200, 1e-4, 1e200])
def test_the_unit_of_a_marker_changes_only_its_coefficient(factor):
    result = metrics_core.binary(
        COLUMNS["y"], {"a": [a * factor for a in COLUMNS["a"]], "b": COLUMNS["b"]}, combine=True
    )
    oracle = Logistic(table(markers=["a", "b"]))
    assert result.combination.coefficients["a"] * factor == pytest.approx(oracle.coefficients[1])
    assert result.models["combined"].auc.value == auc(oracle, table(markers=["a", "b"]))
    # An odds ratio beyond the range of doubles is undefined.
    assert (
        json.loads(json.dumps(result.to_dict(), allow_nan=False))["combination"]["odds_ratios"][
            "a"
        ]["value"]
        is None
    ) == (factor < 1)
    assert "logit(P) = " in repr(result)


def test_it_uses_the_complete_rows_and_takes_a_detection_limit_as_its_value():
    gaps = {"a": [None, *COLUMNS["a"][1:]], "b": [0.5, None, "<0.2", *COLUMNS["b"][3:]]}
    whole = combined(COLUMNS | gaps)
    at_limit = table(COLUMNS | {"b": [0, 0, 0.2, *COLUMNS["b"][3:]]})[2:]
    assert terms(whole.facts["combination"]) == pytest.approx(Logistic(at_limit).coefficients)
    assert [model.rows.used for model in whole.parts["models"].values()] == [119, 119, 120, 118]
    assert {"combination.complete_rows", "combination.at_limits"} <= set(note_keys(whole))


Y, A, B = ([*COLUMNS[name]] for name in "yab")
NO_FIT = {
    "separated_by": {"b": [y + b / 2 for y, b in zip(Y, B, strict=True)]},
    "separated_by quasi": {"b": [int(y and a > 0.8) for y, a in zip(Y, A, strict=True)]},
    "separated": {"y": [int(a + b > 1) for a, b in zip(A, B, strict=True)]},
    "collinear": {"p_x": [round(2 * a - b + 7, 2) for a, b in zip(A, B, strict=True)]},
    "collinear copy": {"b": A},
    "constant": {"b": [3] * 120},
    "one_class": {"y": [1] * 120},
    "no_rows": {"a": [*A[:60], *[None] * 60], "b": [*[None] * 60, *B[60:]]},
    "extreme": {"a": [1e300, *A[1:]]},
}


@pytest.mark.parametrize("why", NO_FIT)
def test_without_a_fit_the_reason_is_given_and_the_markers_stand(why):
    columns = COLUMNS | NO_FIT[why]
    whole = combined(columns)
    assert f"no_fit.{why.split()[0]}" in note_keys(whole)
    assert list(whole.parts["models"]) == MARKERS
    result = metrics_core.binary(
        columns["y"], {name: columns[name] for name in MARKERS}, combine=True
    )
    assert result.to_dict()["combination"]["intercept"] is None
    assert (
        result.combination.reason
        in soup(regions_of("binary", columns, **ON_THE_PAGE)["compare-fit-notes"]).get_text()
    )


@pytest.mark.parametrize("size", [1, 21])
def test_it_takes_from_two_to_twenty_columns(size):
    names = [f"m{place}" for place in range(size)]
    with pytest.raises(Refusal) as refused:
        combined({"y": Y} | dict.fromkeys(names, A), score=names)
    assert refused.value.message.key == "problem.combine"


def test_a_column_called_combined_keeps_its_own_results():
    whole = combined({"y": Y, "a": A, "combined": B}, score=["a", "combined"])
    assert list(whole.parts["models"]) == ["a", "combined (3)", "combined"]
    assert list(whole.facts["combination"].terms) == ["a", "combined (3)"]


def test_a_markers_threshold_is_not_put_on_the_probability():
    scores = {"a": [2 * a for a in A], "b": B}
    result = metrics_core.binary(Y, scores, combine=True, threshold=0.9)
    assert result.models["combined"].threshold == 0.5
    assert result.at({"a": 1, "b": 0.4, "combined": 0.3}).models["combined"].threshold == 0.3


def test_its_rule_flags_the_same_rows_when_it_is_run():
    scores = {"a": [round(100 * a) for a in A], "b": [round(100 * b) for b in B]}
    model = metrics_core.binary(Y, scores, percent=True, combine=True, choose="youden").models[
        "combined"
    ]
    condition = model.rule()["flag_if"]
    flagged = [
        eval(condition, {"exp": math.exp, "a": a, "b": b})
        for a, b in zip(*scores.values(), strict=True)
    ]
    assert flagged == [outcome in ("tp", "fp") for outcome in model.outcomes()["outcome"]]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_shows_the_equation_with_the_users_names_as_text(language):
    name = "<b>IL_6</b>"
    columns = COLUMNS | {name: COLUMNS["p_x"]}
    regions = regions_of("binary", columns, language, **ON_THE_PAGE | {"score": ("a", "b", name)})
    section, oracle = soup(regions["compare-fits"]), Logistic(table())
    assert not section.select("b")
    assert (
        f"{abs(oracle.coefficients[3]):.4f}×{name}" in section.select_one("#combination").get_text()
    )
    assert rows(section)["a"][4] == f"{math.exp(oracle.coefficients[1]):.4f}"
    cards = {
        one["data-metric"]: float(one["data-value"]) for one in section.select("[data-metric]")
    }
    assert cards == {
        "fitted_auc": auc(oracle, table()),
        "cross_validated_auc": fit().cross_validated_auc,
    }


def test_on_a_large_table_the_fit_is_a_job_and_the_markers_do_not_wait(monkeypatch):
    monkeypatch.setattr(jobs, "_LINES_AT_ONCE", 10)
    worker = Worker(as_csv(COLUMNS), **ON_THE_PAGE)
    assert list(rows(soup(worker.regions["compare-table"]))) == MARKERS
    assert soup(worker.regions["compare-fit-notes"]).select(".pending")
    worker.finish()
    finished = regions_of("binary", as_csv(COLUMNS), **ON_THE_PAGE)
    for name in (
        "compare-table",
        "compare-fits",
        "compare-fit-notes",
        "compare-curves",
        "compare-fields",
    ):
        assert soup(worker.regions[name]).get_text() == soup(finished[name]).get_text()
