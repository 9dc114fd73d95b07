"""A truth file in the command, and in the reports that are made with one."""

import hashlib
from pathlib import Path

import pytest

import metrics_core
from metrics_core.cli import main
from metrics_core.tasks import TASKS
from metrics_core.views.report.manifest import read_manifest

KEPT = Path(__file__).parent / "reports" / "with_truth_file"
SCORES, LABELS = "id,score\na,0.9\nb,0.4\nc,0.8\nd,0.3\n", "id,label\nd,0\nc,0\nb,1\na,1\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that has the two files and their report."""
    monkeypatch.chdir(tmp_path)
    Path("scores.csv").write_bytes(SCORES.encode())
    Path("labels.csv").write_bytes(LABELS.encode())

    def run(line):
        status = main([*line.split(), "--lang", "en"])
        return status, "".join(capsys.readouterr())

    assert run("binary scores.csv --truth-file labels.csv --id id --report report.html")[0] == 0
    return run


def test_the_report_names_the_truth_file_and_replays_with_it(run):
    html = Path("report.html").read_text("utf-8")
    manifest = read_manifest(html, TASKS)
    assert (manifest.format, manifest.figures["metrics"]["auc"]["value"]) == (2, 0.75)
    assert manifest.truth_file.sha256 == hashlib.sha256(LABELS.encode()).hexdigest()
    assert "The file labels.csv (25 bytes)" in html
    assert run("replay report.html scores.csv --truth-file labels.csv")[0] == 0
    assert metrics_core.replay("report.html", "scores.csv", truth_file="labels.csv")


def test_a_missing_or_different_truth_file_is_named(run):
    status, said = run("replay report.html scores.csv")
    assert (status, '"labels.csv"' in said, "--truth-file" in said) == (2, True, True)
    # The same truth in another order gives the same figures, but is another file.
    Path("other.csv").write_text("id,label\na,1\nb,1\nc,0\nd,0\n")
    status, said = run("replay report.html scores.csv --truth-file other.csv")
    assert status == 1
    assert 'The truth file differs: the report\'s is "labels.csv"' in said


def test_a_report_without_a_truth_file_keeps_format_1_and_takes_none(run):
    Path("both.csv").write_text("id,label,score\na,1,0.9\nb,0,0.4\n")
    run("binary both.csv --report plain.html")
    html = Path("plain.html").read_text("utf-8")
    assert (read_manifest(html, TASKS).format, '"truth_file"' in html) == (1, False)
    status, said = run("replay plain.html both.csv --truth-file labels.csv")
    assert (status, "made without a truth file" in said) == (1, True)


@pytest.mark.parametrize("output", ["--report", "--rows", "--table"])
def test_no_output_overwrites_the_truth_file(run, output):
    assert run(f"binary scores.csv --truth-file labels.csv --id id {output} ./labels.csv")[0] == 2
    assert Path("labels.csv").read_text() == LABELS


def test_a_result_from_python_keeps_its_truth_file_in_its_report(run):
    result = metrics_core.binary(
        None, [0.9, 0.4, 0.8, 0.3], id=list("abcd"), truth_file="labels.csv"
    )
    metrics_core.report(result, "python.html", data="written.csv")
    assert run("replay python.html written.csv --truth-file labels.csv")[0] == 0
    with pytest.raises(metrics_core.InputError, match="is the truth file"):
        metrics_core.report(result, "python.html", data="labels.csv")


@pytest.mark.parametrize(
    ("task", "table", "truth"),
    [
        ("binary", SCORES + "secret1,0.5\n", LABELS + "secret2,1\n"),
        ("ranking", "q Q0 a 1 0.9 run\nsecret1 Q0 a 1 0.9 run\n", "q 0 a 1\nsecret2 0 a 1\n"),
    ],
)
def test_a_report_counts_what_has_no_partner_and_names_none_of_it(run, task, table, truth):
    Path("table.txt").write_text(table)
    Path("truth.txt").write_text(truth)
    _, printed = run(f"{task} table.txt --truth-file truth.txt --report report.html")
    html = Path("report.html").read_text("utf-8")
    assert (printed.count("secret"), html.count("secret")) == (2, 0)
    assert html.count("left out because") + html.count("so are left out") == 2
    assert run("replay report.html table.txt --truth-file truth.txt")[0] == 0


def test_the_report_of_format_2_still_replays():
    """Users keep reports like this one, so it is never made again."""
    assert metrics_core.replay(
        KEPT / "report.html", KEPT / "scores.csv", truth_file=KEPT / "labels.csv"
    )
