"""`--engine duckdb` gives what the command gives without it."""

import gzip

import polars as pl
import pytest
from engine_tables import assert_same, columns

from metrics_core import binary
from metrics_core.publish.runtime.bundle import browser_sources

FRAME = pl.DataFrame(columns())
ENGINE = ("--engine", "duckdb")
ROWS = "--weight w --count n --group site --split part --time when --every week --skip-invalid"
COSTS = "--cost-fn amount --cost-fp fee --choose cost"
BINARY = f"binary --label label --score score --score rival {COSTS} {ROWS}"
PLAIN = "label,score\n1,0.9\n0,0.4\n1,0.3\n0,0.3\n"


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.parametrize("line", [BINARY, f"multiclass --label truth --predicted guess {ROWS}"])
def test_a_glob_a_folder_and_one_file_agree(command, tmp_path, kind, line):
    frame = FRAME.with_columns(pl.col("rival").cast(pl.Float32))
    name, *options = line.split()
    folder, whole = tmp_path / "parts", tmp_path / f"it's [all] *.{kind}"
    folder.mkdir()
    (folder / "_SUCCESS").write_text("done")
    (tmp_path / f"it's a decoy.{kind}").write_text(PLAIN)
    for path, part in {whole: frame, folder / "0": frame[:250], folder / "1": frame[250:]}.items():
        with path.open("wb") as file:
            getattr(part, f"write_{kind}")(file)
    full = command(name, str(whole), *options, "--json").json
    for source in (whole, folder, folder / "[01]"):
        counted = command(name, str(source), *options, *ENGINE, "--json")
        assert counted.error == ""
        assert_same(counted.json, full)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (PLAIN, ""),
        ("\ufeff" + PLAIN.replace("\n", "\r\n"), ""),
        (PLAIN.partition("\n")[2], "--label 1 --score 2"),
        ("Model results\n\n" + PLAIN + "\n1\n,\n0,NA\n", ""),
        ("label;score\n1;0,91\n0;0,4\n1;1.234\n0;0,4\n", "--threshold 2"),
        ('id,y_true,y_score,text\n1,1,0.9,"a,\nb"\n2,0,0.2,"c ""d"""\n3,0,0.95,e\n', ""),
        ("label,prob_0\n1,0.1\n0,0.8\n1,0.6\n0,0.7\n", ""),
        ('label,probs\n1,"[0.1, 0.9]"\n0,"[0.8, 0.2]"\n0,"[0.05, 0.95]"\n', ""),
        ("label,score\n1,0.9\n0,<0.03\n1,0.03\n0,0.2\n", ""),
        ("y,y,s\n1,0,0.2\n0,1,0.7\n0,1,0.1\n", "--label 2 --score 3"),
    ],
)
def test_text_files_are_read_alike(command, table, options):
    counted, full = (
        command("binary", *options.split(), *engine, "--json", table=table)
        for engine in (ENGINE, ())
    )
    assert counted.error == ""
    assert_same(counted.json, full.json)


def test_gzip_partitions_and_python(command, tmp_path):
    (tmp_path / "table.csv.gz").write_bytes(gzip.compress(PLAIN.encode()))
    result = binary("label", "score", data=tmp_path / "table.csv.gz", engine="duckdb")
    assert result.auc.value == 0.625
    for site, scores in (("a", [1, 0]), ("b", [0.4, 0.45])):
        (tmp_path / f"site={site}").mkdir()
        part = pl.DataFrame({"label": [1, 0], "score": scores})
        part.write_parquet(tmp_path / f"site={site}" / "0.parquet")
    run = command("binary", f"{tmp_path}/**/*.parquet", "--group", "site", *ENGINE, "--json")
    assert [one["metrics"]["auc"]["value"] for one in run.json["groups"].values()] == [1, 0]


def test_rounded_decimal_commas(command):
    table = "label;score\n1;0,1234\n0;0,1226\n1;0,9\n0;0,05\n"
    run = command("binary", *ENGINE, "--round-scores", "3", "--json", table=table)
    assert (run.json["metrics"]["auc"]["value"], run.json["engine"]["auc_bound"]) == (0.875, 0.125)


@pytest.mark.parametrize(
    ("line", "table", "cause"),
    [
        ("regression", PLAIN, "binary and multiclass only"),
        ("binary --rows rows.csv", PLAIN, "--rows cannot be used with an engine"),
        ("binary --report report.html", PLAIN, "by its hash"),
        ("binary --round-scores 1.5", PLAIN, "--round-scores"),
        ("binary", PLAIN + "1,abc\n", 'column score: found "abc"'),
        ("binary", PLAIN + "1,0.5,7\n" + "0,0.1\n" * 9, "Line: 6"),
        ("binary", PLAIN + "# a note\n1,0.5\n", "Line 6 of"),
        ("binary", PLAIN.replace(",", " "), "UTF-8 text"),
        ("binary", PLAIN.encode("utf-16"), "UTF-8 text"),
        ("multiclass", ",a,b,c\na,5,1,0\nb,2,7,1\nc,0,1,9\n", "confusion matrix"),
        ("binary nothing/*.csv", None, "No file"),
        ("binary -", None, "standard input"),
    ],
)
def test_a_refusal_names_its_cause(command, monkeypatch, tmp_path, line, table, cause):
    monkeypatch.chdir(tmp_path)
    run = command(*line.split(), *ENGINE, table=table)
    assert (run.status, run.out) == (2, "")
    assert cause in run.error


# Longer than the start from which the layout is found, and than one chunk of the search.
LONG = "truth,predicted,text\n" + f"cat,dog,{'x' * 200}\naverage,cat,\n" * 5000


@pytest.mark.parametrize(
    ("line", "after"),
    [
        *(("# cat,dog,", "cat,cat,\n"), ("# a comment, with, many, commas", "cat,cat,\n")),
        *(("truth,predicted,text", "cat,cat,\n"), ("Subtotal,12,7", "cat,cat,\n")),
        *(("---,---,---", "cat,cat,\n"), ("...,...,...", "cat,cat,\n"), (",小计,3", "a,a,\n")),
        *(("Total,12,7", ""), ("合计,12,7", "\n,,\n"), ("Source: our own logs", "")),
        ("(10000 rows)", ""),
        ("1 0 0.5", "cat,cat,\n"),
    ],
)
@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode())])
def test_a_line_that_is_no_row_is_named_however_far_down(command, tmp_path, line, after, pack):
    (tmp_path / "a").write_bytes(pack(LONG))
    (tmp_path / "b").write_bytes(pack(f"{LONG}{line}\n{after}".replace("\n", "\r\n")))
    run = command("multiclass", str(tmp_path), *ENGINE)
    assert (run.status, run.out) == (2, "")
    assert f'Line 10002 of {tmp_path / "b"} is not a row of data: "{line}"' in run.error


@pytest.mark.parametrize(
    "ending",
    ["average,1,2\n", '"#1",dog,\n', "  \n , ,\ncat,cat,\n", "-,dog,\n", "cat\ncat,cat"],
)
def test_rows_that_only_look_odd_are_read_alike(command, ending):
    options = ("multiclass", "--label", "truth", "--predicted", "predicted", "--json")
    counted, full = (command(*options, *engine, table=LONG + ending) for engine in (ENGINE, ()))
    assert_same(counted.json, full.json)


def test_a_line_inside_a_quoted_cell_is_no_comment(command):
    table = PLAIN.replace("score", "score,text") + '1,0.8,"a\n# b\n---\nNote: c"\n'
    assert command("binary", *ENGINE, "--json", table=table).json["rows"]["used"] == 5


def test_files_must_have_the_same_header_and_are_never_overwritten(command, tmp_path):
    (tmp_path / "a.csv").write_text(PLAIN)
    (tmp_path / "b.csv").write_text("score,label\n0.5,1\n0.2,0\n")
    pattern = str(tmp_path / "*.csv")
    assert "b.csv has other columns" in command("binary", pattern, *ENGINE).error
    (tmp_path / "b.csv").write_text(PLAIN)
    assert command("binary", pattern, *ENGINE, "--table", str(tmp_path / "b.csv")).status == 2
    assert (tmp_path / "b.csv").read_text() == PLAIN


def test_rounding_needs_an_engine(command):
    assert "--engine duckdb" in command("binary", "--round-scores", "2", table=PLAIN).error


def test_none_of_it_goes_to_the_browser():
    assert not [path for path in browser_sources() if "/engines/" in path]
