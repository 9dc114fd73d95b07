"""Clinical wording changes every general term, and nothing else."""

import json
import re
from string import Formatter

import pytest
from evidence_tables import tagged
from general_terms import general_terms
from pages import CALCULATORS, Worker, soup

import metrics_core
from metrics_core.cli import main
from metrics_core.views.glossary import Glossary
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.resources import read_messages
from metrics_core.views.translator import LANGUAGES, translator

COLUMNS = tagged(40) | {"part": ["validation", "test"] * 20}
TABLE = "\n".join(
    ",".join(map(str, row)) for row in (COLUMNS, *zip(*COLUMNS.values(), strict=True))
)
SETTINGS = {
    "binary": {"label": "y", "score": ["a", "b"], "cost_fn": "5", "cost_fp": "1", "choose": "cost"}
    | {"split": "part", "prevalence": "0.1"}
    | {"cost_alert": "0.5", "amount": "amount", "current_threshold": "0.7"},
    "multiclass": {"label": "kind", "predicted": "said", "probability": ["p_x", "p_y", "p_z"]},
    "multilabel": {"label": "tags", "predicted": ["tagged", "keywords"], "score": "s_bug"},
    "regression": {"label": "truth", "predicted": "new"},
    "ranking": {"label": "y", "score": "a", "query": "shop", "k": "2"},
}
OWN_WORDS = "outcome,threshold,模型\n" + "".join(
    f"{'recall' if row % 2 else '正类'},{row % 7},{row % 5}\n" for row in range(20)
)


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def reworded(language):
    """Each message that a calculator can show, as written and in clinical wording."""
    catalogue = read_messages(language)
    glossary = Glossary(catalogue, "clinical")
    return {
        key: (text, glossary.message(key, text))
        for key, text in catalogue.items()
        if key.split(".")[0] not in ("clinical", "content", "demo", "exercise", "learn")
    }


def shown_text(html):
    page = soup(html)
    for unseen in page.select("style, pre"):
        unseen.decompose()
    names = ("aria-label", "placeholder", "title", "data-readings")
    return " ".join([page.get_text(" "), *(one.get(n, "") for one in page() for n in names)])


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_keeps_a_general_term_or_gains_a_placeholder(language):
    for key, (general, clinical) in reworded(language).items():
        assert general_terms(clinical, language) == [], key
        assert placeholders(clinical) <= placeholders(general), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_that_is_replaced_whole_exists(language):
    catalogue, prefix = read_messages(language), "clinical.messages."
    replaced = {key.removeprefix(prefix) for key in catalogue if key.startswith(prefix)}
    assert replaced - catalogue.keys() == set()


def test_articles_still_fit_their_nouns():
    wrong = re.compile(r"(?i)\b(a [aeio]|an [bcdgjkpqtvwyz])\w+")
    for key, (general, clinical) in reworded("en").items():
        assert len(wrong.findall(clinical)) <= len(wrong.findall(general)), key


@pytest.mark.parametrize(
    ("language", "key", "params", "expected"),
    [
        ("en", "roc.x", {}, "1 − specificity"),
        ("en", "metric.precision.name", {}, "PPV"),
        ("en", "metric.ap.alias", {}, "average precision"),
        ("en", "read_as.rows", {"count": 189}, "189 participants"),
        ("en", "multiclass.side.row", {}, "row"),
        ("en", "split.test", {}, "validation set"),
        ("zh", "read_as.rows", {"count": 189}, "189 例"),
        ("zh", "setting.header.line", {"line": 3}, "第 3 行"),
        ("zh", "split.validation", {}, "训练集"),
        ("zh", "split.test", {}, "验证集"),
        ("zh", "metric.macro_precision.name", {}, "宏平均阳性预测值"),
        ("zh", "compare.threshold_of", {"name": "模型阈值"}, "模型阈值的截断值"),
    ],
)
def test_terms(language, key, params, expected):
    assert translator(language, wording="clinical")(key, **params) == expected


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CALCULATORS)
def test_no_tab_and_no_report_shows_a_general_term(name, language):
    settings = SETTINGS[name] | {"resamples": "20", "group": "shop", "differences": "true"}
    worker = Worker(TABLE, name, language, wording="clinical", **settings)
    for tab in calculator_page(CALCULATORS[name]).tabs:
        worker.settings["tab"] = tab
        worker.ask()
        assert worker.finish()["results"] == "current"
        shown = shown_text("".join(worker.regions.values()))
        assert general_terms(shown, language) == [], tab
    report = worker.act("report", styles="")["text"]
    assert general_terms(shown_text(report), language) == []
    assert worker.act("open_report", html=report)["settings"]["wording"] == "clinical"


def test_the_shell_is_reworded_and_comes_back():
    worker, shell = Worker(TABLE, wording="clinical"), ["Threshold", "Watch ", "recall", "."]
    assert worker.ask(shell=shell)["shell"] == ["Cut-off", "Watch ", "sensitivity", "."]
    worker.settings["wording"] = "general"
    assert worker.ask(shell=shell)["shell"] == shell


def without_sentences(part):
    if isinstance(part, dict):
        return {key: without_sentences(value) for key, value in part.items()}
    if isinstance(part, list):
        return list(map(without_sentences, part))
    return "" if isinstance(part, str) and re.search("[。 ]", part) else part


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_command_keeps_numbers_keys_and_the_users_words(tmp_path, capsys, language):
    def run(*more):
        scores = ["--score", "threshold", "--score", "模型", "--choose", "youden"]
        given = ["--label", "outcome", "--positive", "正类", *scores, "--baselines"]
        assert main(["binary", str(table), *given, "--lang", language, *more]) == 0
        return capsys.readouterr().out

    (table := tmp_path / "own.csv").write_text(OWN_WORDS, encoding="utf-8")
    general, clinical = (json.loads(run("--json", *more)) for more in ([], ["--wording=clinical"]))
    assert clinical != general
    assert without_sentences(clinical) == without_sentences(general)
    text = run("--wording", "clinical")
    assert all(word in text for word in ("threshold", "模型", "正类"))
    assert general_terms(re.sub("threshold|模型|正类", "", text), language) == []


def test_python_takes_the_wording(tmp_path):
    result = metrics_core.binary([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1], wording="clinical")
    assert "Cut-off: 0.5" in repr(result)
    metrics_core.report(result, tmp_path / "r.html", data=tmp_path / "d.csv")
    assert "Cut-off" in (tmp_path / "r.html").read_text("utf-8")
    assert metrics_core.replay(tmp_path / "r.html", tmp_path / "d.csv")
    with pytest.raises(metrics_core.InputError, match="general, clinical"):
        metrics_core.counts(tp=1, fp=1, fn=1, tn=1, wording="legal")
