import hashlib
import html
import json
import re
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

import metrics_core
from metrics_core.api.report import replay, report
from metrics_core.cli import main
from metrics_core.views.report.manifest import VERSION
from metrics_core.views.report.values import by_path

# Made by version 0.1.0. Every later version must replay them, so they are never made again.
KEPT = Path(__file__).parent / "reports"
MANIFEST = re.compile(r'(?<=<pre id="manifest">).*(?=</pre>)', re.DOTALL)
BINARY = "label,score\n1,0.91731\n0,0.92642\n1,0.23553\n0,0.44464\n1,0.25375\n0,0.96286\n1,\n"
TABLES = {
    "binary": BINARY,
    "multiclass": "truth,p_a,p_b,p_c\na,0.91731,0.08269,0\nb,0.92642,0.07358,0\nc,0.1,0.2,0.7\n",
    "regression": "name,truth,predicted\nAnn,91731,91700\nBob,92642,92650\nCy,23553,23500\n",
    "ranking": "query,name,relevance,score\nAnn,doc_x,1,0.91731\nAnn,doc_y,0,0.92642\n"
    "Bob,doc_x,0,0.23553\nBob,doc_z,1,0.44464\n",
}
NAMING_ROWS = {"regression": ["--id", "name"], "ranking": ["--id", "name", "--per-query"]}


@pytest.fixture
def made(command, tmp_path):
    """Writes a report with the command, and gives its path."""

    def make(task="binary", *options, table=BINARY):
        path = tmp_path / "report.html"
        done = command(task, *options, "--report", str(path), table=table)
        assert done.status == 0, done.error
        return path

    return make


@pytest.fixture
def replayed(tmp_path, capsys):
    def run(path, table=BINARY, *options):
        file = tmp_path / "again.csv"
        if table is not None:
            file.write_bytes(table.encode() if isinstance(table, str) else table)
        status = main(["replay", str(path), *[str(file)] * bool(table), "--lang", "en", *options])
        out, error = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, error=error)

    return run


def manifest_of(path):
    return json.loads(html.unescape(MANIFEST.search(path.read_text("utf-8"))[0]))


def rewrite(path, change):
    manifest = manifest_of(path)
    change(manifest)
    listing = html.escape(json.dumps(manifest))
    path.write_text(MANIFEST.sub(lambda _: listing, path.read_text("utf-8")), "utf-8")


def body_of(path):
    return path.read_text("utf-8").partition("<body>")[2]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("task", TABLES)
def test_a_report_stands_alone_holds_no_rows_and_replays(made, replayed, task, language):
    path = made(task, "--lang", language, *NAMING_ROWS.get(task, []), table=TABLES[task])
    body = body_of(path)
    assert not re.search(r"<(script|input|select|button|img|link|a)\b| (href|src|on\w+)=", body)
    assert not re.search(r"url\(|@import", path.read_text("utf-8"))
    assert not re.search(r"91,?731|92,?642|23,?553|4446|Ann|Bob|doc_|data-readings", body)
    assert manifest_of(path)["data"]["sha256"] == hashlib.sha256(TABLES[task].encode()).hexdigest()
    assert replayed(path, TABLES[task]).status == 0


def test_the_manifest_lists_defaults_and_unrounded_figures(made):
    manifest = manifest_of(made("binary", "--threshold", "0.25"))
    assert (manifest["format"], manifest["data"]["encoding_language"]) == (1, "en")
    assert (manifest["settings"]["threshold"], manifest["settings"]["beta"]) == (["0.25"], "2")
    assert manifest["figures"]["metrics"]["recall"]["value"] == 2 / 3
    assert manifest["figures"]["rows"]["left_out"] == 1


def test_the_version_is_the_packages():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["version"] == VERSION


def test_gaps_show_until_they_are_filled_and_text_stays_text(made, replayed):
    assert "Not stated: </b>which model this is; who or what was tested;" in body_of(made())
    said = '</pre><pre id="manifest">{}<script>&amp;'
    path = made("binary", "--population", said, "--title", said)
    assert "who or what was tested" not in body_of(path)
    assert "<script>" not in path.read_text("utf-8")
    assert manifest_of(path)["settings"]["population"] == said
    assert replayed(path).status == 0


@pytest.mark.parametrize(
    ("options", "said", "is_gap"),
    [
        ([], "The default threshold", False),
        (["--threshold", "0.3"], "set by the analyst", True),
        (["--threshold", "0.3", "--threshold-from", "last year"], "last year", False),
        (["--choose", "f1"], "same data served to choose and to judge", False),
        (["--choose", "f1", "--threshold", "0.95"], "set by the analyst", True),
    ],
)
def test_the_report_says_where_the_threshold_came_from(made, options, said, is_gap):
    tested = (
        body_of(made("binary", *options))
        .partition("What was tested")[2]
        .partition("For a paper")[0]
    )
    assert said in tested
    assert ("; the data on which the threshold was chosen" in tested) == is_gap


def test_flagging_nothing_replays(made, replayed):
    path = made("binary", "--choose", "cost", "--cost-fn", "1", "--cost-fp", "100")
    assert "no score of the model counts as positive" in body_of(path)
    assert manifest_of(path)["figures"]["threshold"] is None
    assert replayed(path).status == 0


def test_counts_of_any_size_replay_without_a_table(made, replayed):
    cells = ["--tp", "9" * 400, "--fp", "0", "--fn", "0", "--tn", "0"]
    path = made("counts", *cells, table=None)
    assert replayed(path, None).status == 0
    rewrite(path, lambda manifest: manifest["figures"]["counts"].update(tp=10**400))
    assert replayed(path, None).status == 1


def test_other_data_fails_and_names_what_differs(made, replayed):
    done = replayed(made(), BINARY.replace("1,0.25375", "1,0.75"))
    assert done.status == 1
    assert "The data differs" in done.out
    assert "counts/tp: 1 in the report, 2 now" in done.out


def test_other_bytes_fail_even_where_the_figures_agree(made, replayed):
    done = replayed(made(), BINARY + "\n", "--json")
    verdict = json.loads(done.out)
    assert (done.status, verdict["data_matches"], verdict["differences"]) == (1, False, [])


def test_a_table_that_the_settings_do_not_fit_fails(made, replayed):
    done = replayed(made("binary", "--score", "score"), "label,p\n1,0.5\n0,0.2\n")
    assert (done.status, 'There is no column "score"' in done.out) == (1, True)


@pytest.mark.parametrize(("error", "status"), [(5e-10, 0), (2e-9, 1)])
def test_figures_must_agree_to_1e_9(made, replayed, error, status):
    path = made()
    moved = manifest_of(path)["figures"]["metrics"]["auc"]["value"] + error
    rewrite(path, lambda manifest: manifest["figures"]["metrics"]["auc"].update(value=moved))
    assert replayed(path).status == status


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda manifest: manifest["figures"]["metrics"].pop("auc"), 0),
        (lambda manifest: manifest["settings"].pop("bins"), 0),
        (lambda manifest: manifest.update(version="0.0.1", later_key=1), 0),
        (lambda manifest: manifest["figures"]["metrics"].update(unheard_of={"value": 1}), 1),
        (lambda manifest: manifest["figures"]["metrics"].update(auc={"value": None}), 1),
        (lambda manifest: manifest["settings"].update(threshold="0.1"), 1),
    ],
)
def test_additions_since_a_report_are_no_difference_but_changes_are(made, replayed, change, status):
    path = made()
    rewrite(path, change)
    assert replayed(path).status == status


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda manifest: manifest.update(format=3, figures=None), "has format 3"),
        (lambda manifest: manifest.update(format="1"), "damaged"),
        (lambda manifest: manifest.update(task="os"), "damaged"),
        (lambda manifest: manifest.update(figures={}), "damaged"),
        (lambda manifest: manifest.update(data=None), "damaged"),
        (lambda manifest: manifest.update(data=[]), "damaged"),
        (lambda manifest: manifest.pop("settings"), "damaged"),
        (lambda manifest: manifest["settings"].update(beta=2), "damaged"),
        (lambda manifest: manifest["data"].update(sha256=5), "damaged"),
        (lambda manifest: manifest["figures"].update(a=float("nan")), "damaged"),
        (lambda manifest: manifest["figures"].update(a=json.loads("[" * 50 + "]" * 50)), "damaged"),
    ],
)
def test_a_damaged_or_newer_manifest_is_refused(made, replayed, change, said):
    path = made()
    rewrite(path, change)
    done = replayed(path)
    assert (done.status, done.out, said in done.error) == (2, "", True)


def test_what_is_no_whole_report_is_refused(made, replayed):
    path = made()
    assert "Name that file" in replayed(path, None).error
    path.write_bytes(path.read_bytes()[:-200])
    assert "damaged" in replayed(path).error
    path.write_bytes(b"\xff\xfe")
    assert "no manifest" in replayed(path).error


def test_an_edit_above_the_manifest_is_pointed_out(made, replayed):
    path = made()
    assert "was changed" not in replayed(path).out
    path.write_text(path.read_text("utf-8").replace(">0.3333<", ">0.9333<", 1), "utf-8")
    assert "was changed" in replayed(path).out


def test_a_report_never_overwrites_its_table(command, tmp_path):
    done = command("binary", "--report", str(tmp_path / "table.csv"), table=BINARY)
    assert (done.status, (tmp_path / "table.csv").read_text()) == (2, BINARY)


def test_a_file_is_decoded_as_it_was_whatever_the_language_of_the_replay(made, replayed):
    table = "truth,predicted\n猫,猫\n狗,猫\n".encode("gbk")
    assert replayed(made("multiclass", "--lang", "zh", table=table), table).status == 0


def test_classes_named_like_the_manifests_own_keys_are_checked(made, replayed):
    table = "truth,predicted\nvalue,value\nnotes,rule\nrule,a/b\n"
    path = made("multiclass", table=table)
    for name in ("value", "notes", "rule", "a/b"):
        rewrite(path, lambda saved, n=name: saved["figures"]["classes"][n]["counts"].update(tp=9))
    assert replayed(path, table).out.count("/counts/tp: 9 in the report") == 4


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.html")), ids=lambda path: path.stem)
def test_reports_of_format_1_still_replay(replayed, path):
    done = replayed(path, path.with_suffix(".csv").read_bytes())
    assert done.status == 0, done.out


@pytest.mark.parametrize("name", ["combined_markers", "linearised", "multilabel", "over_time"])
def test_reports_of_release_0_2_still_replay(replayed, name):
    (table,) = (KEPT / "release_0_2").glob(f"{name}.csv*")
    done = replayed(table.with_name(f"{name}.html"), table.read_bytes())
    assert done.status == 0, done.out


@pytest.mark.parametrize(
    "evaluation",
    [
        metrics_core.binary(iter([1, 0, 1, None]), [0.9, 0.1 + 0.2, 0.3, 0.5]).at(0.3),
        metrics_core.binary(["#a", "b, c"] * 2, [4, 3, 2, 1], positive="#a", language="zh"),
        metrics_core.binary(
            [1, 0, 1, 0], [4, 3, 2, 1], split=["val"] * 2 + ["test"] * 2
        ).validation,
        metrics_core.binary([1, 0, None], [0.9, 0.2, None]),
        metrics_core.multiclass(["猫", "狗", "Total"], ["猫", "猫", "Total"]),
        metrics_core.regression([1.5, 2, 3], [1, 2, 4], weights=[1, 2, 3]),
        metrics_core.ranking([1, 0, 2], [3, 2, 1], k=2),
    ],
    ids=range(7),
)
def test_a_report_from_python_replays(evaluation, tmp_path, replayed):
    path, data = tmp_path / "r.html", tmp_path / "r.csv"
    report(evaluation, path, data=data, population="volunteers")
    assert "volunteers" in body_of(path)
    assert replay(path, data)
    assert replayed(path, data.read_bytes()).status == 0
    key, result = next(iter(evaluation.metrics.items()))
    assert manifest_of(path)["figures"]["metrics"][key]["value"] == result.value


def test_python_gives_the_differences(tmp_path):
    path, data = tmp_path / "r.html", tmp_path / "r.csv"
    report(metrics_core.regression([1, 2], [1, 4]), path, data=data)
    data.write_text(data.read_text().replace("4", "6"))
    rerun = replay(path, data)
    assert (bool(rerun), rerun.data_matches, rerun.differences["metrics/mae"]) == (0, 0, (1, 2))
    with pytest.raises(TypeError, match="threshold_from"):
        report(metrics_core.regression([1, 2], [1, 4]), path, threshold_from="x")


TWO_MODELS = "label,a,b,site,patient\n" + "".join(
    f"{i % 2},{(i * 7 % 10 + 3 * (i % 2)) / 13},{i * 3 % 11 / 11},{'NS'[i % 3 > 0]},{i // 2}\n"
    for i in range(30)
)
EVIDENCE = ["--score", "a", "--score", "b", "--intervals", "--resamples", "50", "--seed", "7"]


def methods_of(path):
    return html.unescape(re.search(r'<p class="methods">(.*?)</p>', body_of(path))[1])


def test_intervals_comparisons_baselines_and_groups_are_reported_and_replay(made, replayed):
    path = made("binary", *EVIDENCE, "--baselines", "--group", "site", table=TWO_MODELS)
    manifest = manifest_of(path)
    assert manifest["seed"] == 7
    assert {
        "metrics/ap/interval",
        "comparisons/0/metrics/auc/p",
        "baselines/majority/metrics/accuracy",
        "groups/N/metrics/auc/interval",
    } <= by_path(manifest["figures"]).keys()
    assert "], by DeLong" in body_of(path)
    parts = re.findall(r'<h3 class="part">(.*?)</h3>', body_of(path))
    assert parts[2:5] == ["Comparison of models", "Baselines", "Groups"]
    for said in ("DeLong's test", "50 resamples, seed 7", "exploratory"):
        assert said in methods_of(path)
    assert replayed(path, TWO_MODELS).status == 0
    rewrite(path, lambda manifest: manifest["settings"].update(seed="8"))
    assert "/interval: [" in replayed(path, TWO_MODELS).out


def test_the_methods_name_only_what_was_used(made):
    said = methods_of(made("binary", *EVIDENCE, "--unit", "patient", table=TWO_MODELS))
    assert "bootstrap of whole units" in said
    assert not re.search("Wilson|DeLong|McNemar|Holm|baseline", said)
    assert "interval" not in methods_of(made())


def test_no_further_model_brings_rows_in(made):
    table = "name,truth,a,b\nAnn,91731,91700,91000\nBob,92642,92650,92000\nCy,23553,23500,23000\n"
    options = ["--label", "truth", "--predicted", "a", "--predicted", "b", "--id", "name"]
    assert not re.search("91,?731|Ann", body_of(made("regression", *options, table=table)))
