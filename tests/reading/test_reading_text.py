"""Tables as people type, paste and save them."""

import pytest
from reading_support import as_table, binary, multiclass, refusal, regression

from metrics_core import progress
from metrics_core.reading import limits, read_table, select_rows

FOUR = [(1, 0.9), (1, 0.4), (0, 0.8), (0, 0.3)]
BODY = "1,0.9\n1,0.4\n0,0.8\n0,0.3\n"
CHINESE = "真实标签,预测概率\r\n正,0.9\r\n正,0.4\r\n负,0.8\r\n负,0.3\r\n"

FORMS = {
    "bare": BODY,
    "old Mac line ends": BODY.replace("\n", "\r"),
    "doubled carriage returns": BODY.replace("\n", "\r\r\n"),
    "trailing separators": "label,score\n" + BODY.replace("\n", ",\n"),
    "Chinese commas": "正，0.9\n正，0.4\n负，0.8\n负，0.3\n",
    "full width": "１，０．９\n１，０．４\n０，０．８\n０，０．３\n",
    "mixed": "# 第一批\n真实，概率\n正，90%\n是\t40%\n负 80%\n−1,30%\n",
    "spaced percent": "label score\n1 90 %\n1 40 %\n0 80 %\n0 30 %",
    "invisible marks": "\ufeff1\xa0,\u200b0.9\n\u200b\n1,0.4\xa0\n0,0.8\n0,0.3",
    "sep line": "sep=;\nLabel;Score\n1;0,9\n1;0,4\n0;0,8\n0;0,3\n",
    "spaces and decimal commas": "1 0,9\n1 0,4\n0 0,8\n0 0,3",
    "title": "Model results, March\n\nlabel,score\n1,0.9\n,\n1,0.4\n0,0.8\n\n0,0.3\n,\n",
    "title with a number": "Threshold,0.5\nfoo,bar\n" + BODY,
    "long preamble": "# a, b\n" * 1200 + ";\n" * 200 + BODY.replace(",", ";").replace(".", ","),
    "units": "label,score\n(0/1),-\n" + BODY,
    "fence": "```csv\n" + BODY + "```",
    "repeated header": "label,score\n1,0.9\n1,0.4\nlabel,score\n0,0.8\n0,0.3",
    "total": "id,y,p\na,1,.9\nb,1,.4\nc,0,.8\nd,0,.3\nTotal,1,2.4\n\nSource: lab, 2024",
    "hash IDs": "id,label,score\n#1,1,.9\n#2,1,.4\n#3,0,.8\n#4,0,.3",
    "hash heading": "#,A,B\n1,1,.9\n2,1,.4\n3,0,.8\n4,0,.3",
    "numpy": "# score label\n9e-01 1.0e+00\n4e-01 1.0e+00\n8e-01 0.0e+00\n3e-01 0.0e+00",
    "pandas": ",y_true,y_score\n0,1.0,0.9\n1,1.0,0.4\n2,0.0,0.8\n3,0.0,0.3\n",
    "pandas default names": ",0,1\n0,1.0,0.9\n1,1.0,0.4\n2,0.0,0.8\n3,0.0,0.3\n",
    "printed frame": "  y  p\nid\n7  1  .9\n2  1  .4\n9  0  .8\n4  0  .3\n\n[4 rows x 2 columns]",
    "R": '"","truth","prob"\n"1",TRUE,0.9\n"2",TRUE,0.4\n"3",FALSE,0.8\n"4",FALSE,0.3\n',
    "R row names": '"y"\t"p"\n"9"\t1\t0.9\n"2"\t1\t0.4\n"7"\t0\t0.8\n"4"\t0\t0.3\n',
    "score first": "0.9,1\n0.4,1\n0.8,0\n0.3,0\n",
    "Markdown": "| a | b |\n|-|-|\n| Yes | .9 |\n| YES | .4 |\n| no | .8 |\n| No | .3 |\n",
    "psql": " label | score\n------+---\n 1 | 0.9\n 1 | 0.4\n 0 | 0.8\n 0 | 0.3\n(4 rows)",
    "names of two words": "predicted score true label\n.9 1\n.4 1\n.8 0\n.3 0",
    "tensors": "tensor(1),tensor(0.9)\ntensor(1),[0.4]\ntensor(0),tensor([0.8])\n[0],.3",
    "cell of two lines": 'y,p,note\n1,.9,"a\nb, c"\n1,.4,"""d"""\n0,.8,\n0,.3,"#\n# e"',
    "missing": "label,score\n1,0.9\n#N/A,0.7\n1,0.4\n0,\n0,0.8\n1,NaN\n1\n0,0.3\n",
    "hole in aligned columns": "y  p    n\n1  0.9  3\n0       4\n1 .4 5\n0 .8 5\n0 .3 5",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_rows(text: str) -> None:
    assert binary(text) == FOUR


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_encoding_is_found(encoding: str) -> None:
    assert binary(CHINESE.encode(encoding), language="zh") == FOUR


def test_encoding_can_be_named() -> None:
    data = "真實,機率\n是,0.9\n否,0.3".encode("big5")
    assert [column.name for column in as_table(data, encoding="big5").columns] == ["真實", "機率"]
    assert refusal(as_table, data, encoding="utf-8").message.key == "reading.wrong_encoding"
    for name in ("klingon", "hex", "a\0"):
        assert refusal(as_table, data, encoding=name).message.key == "reading.unknown_encoding"


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("label,score\n# note\n1,0.9\n0,high\n", 4, "invalid_cell"),
        ("label,score\n0,inf\n1,0.2\n0,0.5\n", 2, "invalid_cell"),
        ("1,0.9x\n" + BODY, 1, "invalid_cell"),
        ("l,0.9\n" + BODY, 1, "invalid_cell"),
        ("1;0.9\n" + BODY, 1, "invalid_cell"),
        (BODY + "7,0.5", 5, "invalid_cell"),
        (BODY + "--,--", 5, "invalid_cell"),
        ("label,score\n0,0,9\n1,0,4", 2, "row.surplus_comma"),
        ("label,score,\n1,0.9,\n0,0,4", 3, "row.surplus_comma"),
        ('y,p,note\n1,0.9,"abc\n0,0.4,d\n1,0.3,5"\n0,0.2,x', 2, "row.open_quote"),
        ('y,p\n1,"0.9\n0,0.4\n1,0.3', 2, "row.open_quote"),
        ("    y    p\n0   1  0.9\n1   0  0.2\n.. ..  ...\n99  1  0.3", 4, "row.gap"),
        ("y p\n<dbl> <dbl>\n1 1 0.9\n2 0 0.2\n# ℹ 990 more rows", 5, "row.gap"),
        ("1,0.2\nlabel,score\n" + BODY, 1, "row.above_header"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_line(text: str, line: int, problem: str) -> None:
    first = refusal(binary, text).details[0]
    assert (first.key, first.params["line"]) == (f"reading.{problem}", line)


def test_layout_tells_how_the_text_was_read() -> None:
    table = as_table(b"Results\n\nlabel;score\n1;0,9\n\n0;0,3\nNote: final")
    layout = table.layout
    assert (layout.encoding, layout.separator, layout.header_line) == ("utf-8", "semicolon", 3)
    assert layout.passed_over == (1, 7)
    assert table.preview(5) == [(4, ["1", "0,9"]), (6, ["0", "0,3"])]


def test_guesses_can_be_overruled() -> None:
    assert binary("0,1\n" + BODY, header=1) == FOUR
    assert as_table("a,b\nc,d", header=0).row_count == 2
    assert as_table("a;b,c\nd;e,f", separator="comma", header=0).preview(1) == [(1, ["a;b", "c"])]
    assert refusal(as_table, BODY, header=9).setting == "header"
    assert refusal(as_table, BODY, separator="colon").setting == "separator"


def test_default_pandas_names_read_as_data_get_a_note() -> None:
    notes = select_rows(as_table("0,1\n" + BODY), (), False).notes
    assert [note.key for note in notes] == ["reading.maybe_header"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("cat,dog\ndog,dog\ncat,cat", ("cat", "dog")),
        ("A,B\ncat,dog\ndog,dog", ("cat", "dog")),
        ("cat dog\ndog,dog\ncat，cat", ("cat", "dog")),
        ("gray fox,red fox\nred fox,red fox\ngray fox,gray fox", ("gray fox", "red fox")),
        ("LABEL_0,LABEL_1\nLABEL_1,LABEL_1\nLABEL_0,LABEL_0", ("LABEL_0", "LABEL_1")),
        ("other,other\n1,2\n2,2\n3,1", ("other", "other")),
        ("truth,pred\n#f00,#0f0\n#0f0,#0f0", ("#f00", "#0f0")),
        ("truth,pred\nname,date\ncity,city", ("name", "date")),
        ("A,B\ncity,city\nname,date", ("city", "city")),
        ("truth,pred\n-,-\n+,-", ("-", "-")),
        ("emu,yak\n" + "cat,cat\n" * 500 + "yak,cat", ("emu", "yak")),
    ],
    ids=range(11),
)
def test_first_row_of_a_table_of_classes(text: str, first: tuple[str, str]) -> None:
    assert multiclass(text)[0] == first


@pytest.mark.parametrize(
    "text", [",0,1\n0,5,1\n1,2,3", "0 1\n0 5 1\n1 2 3", "t/p\t0\t1\n0\t5\t1\n1\t2\t3"]
)
def test_a_matrix_is_a_header_and_rows(text: str) -> None:
    table = as_table(text)
    assert [column.name for column in table.columns[1:]] == ["0", "1"]
    assert table.preview(3) == [(2, ["0", "5", "1"]), (3, ["1", "2", "3"])]


def test_a_total_row_is_not_a_sample() -> None:
    assert regression("month,actual,pred\nJan,1,2\nFeb,2,3\n合计,3,5") == [(1, 2), (2, 3)]


def test_another_separator_far_down_is_understood() -> None:
    assert binary(BODY * 200 + "1\t0.25")[-1] == (1, 0.25)


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"%PDF-1.7\n", "wrong_kind.pdf"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged_workbook"),
        (b"\x89PNG\r\n\x1a\n", "wrong_kind.image"),
        (b"\x1f\x8b\x08\0", "damaged_gzip"),
        (b"<html><table>", "wrong_kind.markup"),
        (b"[{'label': 1}]", "wrong_kind.printed_records"),
        (BODY.encode("utf-16le"), "not_text"),
        (b"PK\x03\x04cut short", "damaged_workbook"),
        (b"\xef\xbb\xbf", "empty"),
        (b"label,score\n", "only_header"),
        (b"1," * 2000 + b"1", "too_many_columns"),
    ],
    ids=range(11),
)
def test_what_is_not_a_table_is_named(data: bytes, key: str) -> None:
    assert refusal(as_table, data).message.key == f"reading.{key}"


def test_limits_hold_in_the_page_only(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    assert as_table("label,score\n" + BODY).row_count == 4
    assert refusal(as_table, BODY + "1,0.5").message.key == "reading.too_many_rows"
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    assert refusal(as_table, BODY).message.key == "reading.too_large"
    assert read_table(BODY * 2, limited=False).row_count == 8


def test_large_input_reports_progress() -> None:
    reports: list[float] = []
    with progress.listening(lambda _, done, __: reports.append(done)):
        read_table(f"1,0.{'5' * 100}\n" * 50_000)
    assert reports == sorted(reports)
    assert 0 < reports[0] < reports[-1] <= 1
