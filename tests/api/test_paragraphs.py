"""The methods and results paragraphs, and the report's first page: true, and no more than true."""

import re

import pytest
from evidence_tables import MODELS, mixed, study
from general_terms import general_terms
from pages import Worker, soup

import metrics_core
from metrics_core.views.report.prose import Prose
from metrics_core.views.translator import LANGUAGES, translator

COLUMNS = mixed(90) | {"part": ["validation", "test", "test"] * 30, "fold": [*range(5)] * 18}
COLUMNS["gaps"] = ["" if row % 10 == 0 else score for row, score in enumerate(COLUMNS["b"])]
TABLE = "\n".join(
    ",".join(map(str, row)) for row in (COLUMNS, *zip(*COLUMNS.values(), strict=True))
)
QUICK = ["--intervals", "--resamples", "30"]


def scores(*names):
    return ["--label", "y", *(word for name in names for word in ("--score", name))]


def options_of(task):
    given = {name: raw if isinstance(raw, list) else [raw] for name, raw in MODELS[task].items()}
    return [
        word for name, raws in given.items() for raw in raws for word in (f"--{name}", str(raw))
    ]


@pytest.fixture
def written(command):
    """Both paragraphs, and the JSON that they must agree with."""

    def write(*options, task="binary", table=TABLE):
        done = command(task, *options, "--paragraphs", "--json", table=table)
        assert done.status == 0, done.error
        return *done.json["paragraphs"].values(), done.json

    return write


def test_a_small_table_in_full(command):
    table = "outcome,PCT\nill,9\nill,7\nill,3\nwell,5\nwell,2\nwell,1\nwell,\n"
    options = ["--positive", "ill", "--choose", "f1", "--lang", "zh", "--wording", "clinical"]
    printed = command("binary", *options, "--paragraphs", table=table).out.splitlines()
    assert (printed[0], printed[3]) == ("统计学方法", "结果")
    assert "共纳入 6 例。另有 1 例因数据缺失或无效而排除。" in printed[1]
    assert "确定截断值（PCT ≥ 3 判为阳性）" in printed[1]
    assert printed[4] == (
        "共纳入 6 例（阳性 3 例，阴性 3 例）。PCT 的 AUC 为 0.889。以 PCT ≥ 3 为截断值时，"
        "灵敏度为 100.0%，特异度为 66.7%，阳性预测值为 75.0%，阴性预测值为 100.0%。"
        "截断值的确定与评价基于同一批数据，相应结果偏乐观，尚需独立数据验证。"
    )


def test_each_pair_is_called_what_its_adjusted_p_shows(written):
    methods, results, json = written(*scores("b", "a", "p_y"), "--all-pairs", *QUICK)
    tests = {(one["first"], one["second"]): one["metrics"]["auc"] for one in json["comparisons"]}
    assert [test["p_holm"] < 0.05 for test in tests.values()] == [True, False, True]
    assert "significantly higher for a than for b" in results
    assert "higher for a than for p_y" in results
    grounds = (
        f"(Z = {abs(tests['b', 'p_y']['z']):.3f}, adjusted P = {tests['b', 'p_y']['p_holm']:.3f})"
    )
    assert f"AUC between b and p_y was not statistically significant {grounds}" in results
    for said in ("every two of b, a and p_y", "McNemar", "Holm", "two-sided", "P < 0.05"):
        assert said in methods


def test_a_difference_without_a_test_has_its_interval_the_right_way_round(written):
    options = ["--label", "truth", "--predicted", "new", "--predicted", "old", *QUICK]
    methods, results, json = written(*options, task="regression")
    mae = json["comparisons"][0]["metrics"]["mae"]
    low, high = mae["interval"]
    gap = f"(difference {-mae['value']:.3f}, 95% CI {-high:.3f} to {-low:.3f})"
    assert f"The MAE was significantly higher for old than for new {gap}" in results
    assert "paired bootstrap interval excluded 0" in methods
    assert "P " not in methods + results


def test_a_combination_is_called_optimistic_and_is_tested_on_its_fit(written):
    methods, results, json = written(*scores("a", "p_y"), "--combine", "--choose", "youden")
    fit = json["combination"]
    assert f"logit(P) = −{-fit['intercept']:.3f} + {fit['coefficients']['a']:.3f} × a" in results
    assert f"cross-validation was {fit['cross_validated_auc']:.3f}" in results
    assert fit["tests"]["p_y"]["p"] < 0.001 < 0.05 < fit["tests"]["a"]["p"]
    assert f"better than p_y alone (χ² = {fit['tests']['p_y']['chi2']:.3f}, P < 0.001)" in results
    assert "gain over a was not statistically significant" in results
    assert "and the combined model" not in results
    assert "chosen and the combination was fitted on these same data" in results
    assert all(said in methods for said in ("logistic regression on a and p_y", "likelihood-ratio"))


def test_with_a_split_only_the_training_set_is_called_optimistic(written):
    options = ["--combine", "--choose", "youden", "--split", "part", "--wording", "clinical"]
    methods, results, json = written(*scores("a", "b"), *options)
    assert (
        "30 participants in the training set and 60 participants in the validation set" in methods
    )
    assert "fitted to the training set" in methods
    assert f"{json['models']['combined']['metrics']['auc']['value']:.3f}, respectively" in results
    assert results.endswith("fitted on the training set, so its results there are optimistic.")
    assert not re.search("these same data|likelihood-ratio|set set", methods + results)


def test_the_methods_give_each_models_rows_and_threshold(written):
    options = [*scores("a", "gaps"), "--threshold", "0.4", "--threshold", "0.6"]
    methods = written(*options)[0]
    assert "90 samples for a, 81 samples for gaps" in methods
    assert "(positive if a ≥ 0.4, gaps ≥ 0.6)" in methods
    common = written(*options, "--common-rows")[0]
    assert "included 81 samples. Only samples with a value for every model" in common


@pytest.mark.parametrize(
    ("options", "in_methods", "in_results"),
    [
        (["--unit", "shop"], "30 units, identified by column shop", "95% CI"),
        (["--unit", "shop", "--aggregate", "max"], "identified by column shop", "30 samples"),
        (["--fold", "fold"], "5 cross-validation folds in column fold", " ± "),
        (["--group", "site"], "Cochran's Q", "between groups was not statistically significant (Q"),
        (["--partial-fpr", "0.2"], "specificity of 80% to 100%", "partial AUC of a was 0."),
        (["--partial-recall", "0.9"], "McClish", "a recall of 90% to 100%"),
        (["--choose", "youden", "--threshold-interval"], "repeated in 30", "CI of the threshold"),
        (["--baselines", "--shown-metric", "accuracy"], "majority", "the majority baseline"),
        (["--level", "0.9"], "P < 0.1 was", "90% CI"),
    ],
)
def test_both_paragraphs_cover_what_was_asked_for(written, options, in_methods, in_results):
    plain, asked = (written(*scores("a"), *QUICK, *more) for more in ([], options))
    assert in_methods in asked[0]
    assert in_methods not in plain[0]
    assert in_results in asked[1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("task", MODELS)
def test_every_calculator_writes_whole_sentences_and_claims_no_equivalence(written, task, language):
    options = [*options_of(task), *QUICK, "--baselines", "--group", "site", "--fold", "fold"]
    if task == "ranking":
        options = options[:-4]
    general, clinical = (
        " ".join(written(*options, "--lang", language, "--wording", wording, task=task)[:2])
        for wording in ("general", "clinical")
    )
    assert re.findall(r"\d[\d.]*\d", general) == re.findall(r"\d[\d.]*\d", clinical)
    assert general_terms(clinical, language) == []
    assert not re.search(
        r"[{}]|None|  |\(\)|（）|[一-鿿] [一-鿿]|\. [a-z]", general.replace("。 ", "")
    )
    assert not re.search("equivalent|similar|no difference|等效|相当|无差异", general)


def test_many_models_and_undefined_values_still_give_sentences(written):
    many = scores("a", "b", "p_x", "p_y", "p_z", "w", "amount")
    results = written(*many, "--all-pairs")[1]
    assert "The AUC of the 7 models ranged from" in results
    assert re.search(r"not statistically significant in \d+ of 21 comparisons", results)
    one_class = written(table="label,score\n1,0.9\n1,0.2\n")[1]
    assert "The AUC of the model was undefined" in one_class
    separated = written(*scores("a", "b"), "--combine", table="y,a,b\n1,3,1\n1,4,5\n0,1,2\n0,2,4\n")
    assert "cannot be combined" in separated[1]
    assert "logistic" not in separated[0]


def test_an_interval_stands_beside_p_only_if_the_two_must_agree(written):
    results = written(*scores("a", "b"), *QUICK)[1]
    assert re.search(r"AUC[^.]*\(difference [\d.]+, 95% CI [^,]+, Z = [\d.]+, P = ", results)
    assert re.search(r"recall[^.]*\(difference [−\d.]+%, P = ", results)


@pytest.mark.parametrize(
    ("p", "text"),
    [(0.0004, "P < 0.001"), (0.1234, "P = 0.123"), (0.049996, "P = 0.049996"), (1, "P = 1.000")],
)
def test_p_shows_on_which_side_of_the_level_it_lies(p, text):
    assert Prose(study(""), translator("en")).p(p) == text


def test_python_gives_the_paragraphs_and_refuses_a_metric_that_is_not_there():
    result = metrics_core.counts(tp=30, fp=5, fn=10, tn=55)
    assert "The recall of PCT was 75.0%" in (
        metrics_core.paragraphs(result, shown_metric="recall", model_name="PCT").results
    )
    with pytest.raises(metrics_core.InputError, match='"auc", which is not among'):
        metrics_core.paragraphs(result, shown_metric="auc")


def test_the_page_withholds_a_paragraph_until_its_numbers_are_there():
    settings = {"label": "truth", "predicted": ["new", "old"], "resamples": "300"}
    page = Worker(TABLE, "regression", tab="report", **settings)
    waiting = soup(page.regions["report-results"])
    assert (waiting.select_one("#results"), waiting.button.has_attr("disabled")) == (None, True)
    assert "300 resamples" in page.regions["report-methods"]
    page.finish()
    assert "95% CI" in soup(page.regions["report-results"]).select_one("#results").text


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize("task", MODELS)
def test_the_first_page_stands_alone(task, several):
    settings = {name: str(raw) if name == "k" else raw for name, raw in MODELS[task].items()}
    settings = {n: r[: 1 + several] if isinstance(r, list) else r for n, r in settings.items()}
    report = soup(Worker(TABLE, task, resamples="30", **settings).act("report", styles="")["text"])
    first = report.select_one("main > section")
    conclusion = first.select_one(".conclusion").text
    assert 2 <= len(re.findall(r"\.( |$)", conclusion)) <= 3
    assert "95% CI" in conclusion
    assert len(first.select(".model-table tbody tr")) == 1 + several
    assert first.select(".main-figure :is(svg, table)")
    assert first.select(".cautions li")
    assert report.select(".card") == report.select(".appendix .card") != []
    assert len(report.select(".gap")) == 1


def test_the_cautions_name_the_model_that_they_are_about():
    settings = {"label": "y", "score": ["a", "gaps"], "lower_is_positive": ["gaps"]}
    report = Worker(TABLE, resamples="30", choose="youden", **settings).act("report", styles="")
    cautions = [one.text for one in soup(report["text"]).select(".cautions li")]
    assert sum(one.startswith("Optimistic") for one in cautions) == 1
    assert any(one.startswith("gaps: AUC is") for one in cautions)
    assert any("Up to 9 rows were left out" in one for one in cautions)


def test_a_reports_tables_give_their_verdicts_as_papers_do():
    settings = {"label": "y", "score": ["a", "p_y"], "resamples": "30", "tab": "compare"}
    page = Worker(TABLE, language="zh", **settings)
    report = soup(page.act("report", styles="")["text"])
    verdicts = {one.text for one in report.select(".verdict-word")}
    assert "更好，差异有统计学意义" in verdicts
    assert "尚不能认为" not in report.text
    page.finish()
    assert "统计学意义" not in page.regions["compare-differences"]


RISKS = "y,risk,other\n1,90,40\n1,70,80\n1,30,60\n1,55,<5\n0,60,50\n0,20,70\n0,10,20\n0,40,30\n"


def test_the_equation_and_the_thresholds_are_in_terms_of_the_table_s_own_columns(written):
    options = [*scores("risk", "other"), "--percent", "--complement", "other", "--combine"]
    methods, results, json = written(*options, table=RISKS.replace("<", ""))
    assert "risk / 100 ≥ 0.5, 1 − other / 100 ≥ 0.5" in methods
    slopes = [f"{abs(one):.3f}" for one in json["combination"]["coefficients"].values()]
    assert f"{slopes[0]} × (risk / 100)" in results
    assert f"{slopes[1]} × (1 - other / 100), where" in results


def test_the_methods_say_how_the_regression_took_a_detection_limit(written):
    said = "values of other beyond a detection limit were set to that limit"
    options = [*scores("risk", "other"), "--combine"]
    assert said in written(*options, table=RISKS)[0]
    assert said not in written(*options, table=RISKS.replace("<", ""))[0]


@pytest.mark.parametrize("task", ["binary", "multiclass"])
def test_a_report_on_several_columns_of_decisions_shows_every_model(command, tmp_path, task):
    table = "y,new,old\n1,1,1\n1,1,0\n1,0,0\n0,0,1\n0,0,0\n"
    models = ["--label", "y", "--predicted", "new", "--predicted", "old"]
    done = command(task, *models, *QUICK, "--report", str(tmp_path / "r.html"), table=table)
    assert done.status == 0, done.error
    page = soup((tmp_path / "r.html").read_text("utf-8"))
    assert {"new", "old"} <= {text.text for text in page.select(".main-figure svg text")}
    for name, counts in {"new": [0, 1, 2, 2], "old": [1, 1, 1, 2]}.items():
        matrix = page.find("h3", string=f"Results of {name}").parent
        assert (
            sorted(int(cell["data-value"]) for cell in matrix.select("td[data-value]:not(.total)"))
            == counts
        )


def test_the_rows_left_out_are_those_of_both_parts_each_counted_once(written):
    usable = "".join(f"{y},0.{y + 4},{part}\n" for y in (0, 1) for part in ("validation", "test"))
    table = f"y,a,part\n{usable}1,,validation\n0,,validation\n1,,test\n1,0.5,\n"
    methods = written(*scores("a"), "--split", "part", table=table)[0]
    assert "A further 4 rows were left out" in methods
