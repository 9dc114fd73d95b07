"""Every way to write the same sets gives the same result, and a doubtful table says so."""

import io
import json

import multilabel_oracles as oracles
import openpyxl
import pytest
from evidence_tables import note_keys, summary, values

from metrics_core.problems import Refusal

TRUTH = ["", "bug|ui", "docs", "", "ui", "bug|docs", "bug", "bug|docs|ui"]
SAID = ["", "bug", "docs|ui", "", "ui", "bug|docs", "ui", ""]
LABELS = ("bug", "docs", "ui")
ROWS = oracles.rows_of(TRUTH, SAID)
EXPECTED = {key: float(x) for key, x in oracles.overall(ROWS, LABELS).items()}


def read(source, **settings):
    return summary("multilabel", source, **settings)


def in_cells(header, separator, write):
    lines = (separator.join(write(sorted(one)) for one in row[:2]) for row in ROWS)
    return "\n".join([header, *lines])


def in_columns(true, said, yes="1", no="0", labels=LABELS):
    header = [pattern.replace("*", label) for pattern in (true, said) for label in labels]
    rows = (
        [str(int(x in truth)) for x in LABELS] + [yes if x in predicted else no for x in LABELS]
        for truth, predicted, _ in ROWS
    )
    return "\n".join(map(",".join, [header, *rows]))


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line, row in enumerate([("true", "pred"), *zip(TRUTH, SAID, strict=True)], 1):
        for column, cell in enumerate(row, 1):
            book.active.cell(line, column, cell or None)
    book.save(file)
    return file.getvalue()


def numbered(labels):
    return [LABELS.index(label) for label in labels]


FORMS = {
    "bars": in_cells("true,pred", ",", "|".join),
    "no header": in_cells("bug,bug", ",", "|".join).replace("bug,bug\n", "", 1),
    "semicolons": in_cells("tags,predicted_tags", ",", "; ".join),
    "quoted commas": in_cells("gold,guess", ",", lambda x: f'"{", ".join(x)}"'),
    "commas between semicolons": in_cells("true;pred", ";", ",".join),
    "commas between tabs": in_cells("真实标签\t预测标签", "\t", "、".join),
    "numbers": in_cells("true,pred", ",", lambda x: "|".join(map(str, numbered(x)))),
    "numbers with commas": in_cells("true\tpred", "\t", lambda x: ",".join(map(str, numbered(x)))),
    "lists of numbers": in_cells("true,pred", ",", lambda x: f'"{numbered(x)}"'),
    "Python lists": in_cells("true,pred", ",", lambda x: f'"{x}"'),
    "repeats": in_cells("true,pred", ",", lambda x: "|".join([*x[::-1], *x])),
    "spaces in labels": in_cells("true,pred", ",", lambda x: "|".join(f"a {y} b" for y in x)),
    "blank lines": in_cells("true,pred", ",", "|".join).replace("\nui,", "\n\nui,") + "\n\n",
    "vectors": in_cells("true,pred", ",", lambda x: f'"{[int(y in x) for y in LABELS]}"'),
    "JSON": "\n".join(json.dumps({"true": [*a], "pred": [*b]}) for a, b, _ in ROWS),
    "workbook": workbook(),
    "prefixes": in_columns("true_*", "pred_*"),
    "suffixes": in_columns("*_true", "*_pred", "TRUE", "FALSE"),
    "y": in_columns("y_true_*", "y_pred_*"),
    "short y": in_columns("y_*", "y_pred_*"),
    "bare truth": in_columns("*", "*_prob", "0.5", "0.49"),
    "a model's name": in_columns("label_*", "bert_*", "0.8", "0.1"),
    "brackets": in_columns("true_*", "P(*)", "0.8", "0.1"),
    "logits": in_columns("true_*", "logit_*", "2.5", "-0.5"),
    "Chinese": in_columns("真实*", "预测*", "是", "否", ("退款", "物流", "加急")),
    "labels like roles": in_columns("true_*", "pred_*", labels=("output", "score", "time")),
    "labels inside labels": in_columns("true_*", "pred_*", labels=("toxic", "very_toxic", "x")),
    "numbered columns": in_columns("y_*", "p_*", "0.8", "0.1", ("0", "1", "10")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_values(form):
    found = values(read(FORMS[form]))
    assert {key: found[key] for key in EXPECTED} == pytest.approx(EXPECTED)


def test_vectors_of_scores_ask_for_their_labels():
    text = 'true,prob\ncat|dog,"[0.9, 0.6]"\ndog,"[0.7, 0.2]"\ncat,"[0.8, 0.1]"\n'
    with pytest.raises(Refusal) as asked:
        read(text)
    assert (asked.value.setting, asked.value.choices) == ("vector_classes", ("cat,dog",))
    assert values(read(text, vector_classes="cat,dog"))["hamming_loss"] == pytest.approx(2 / 6)


def test_a_comma_inside_a_label_and_separators_that_differ():
    text = 'true,pred\n"Health, Safety|Law","Health, Safety"\nLaw;Tax,"Tax,Law"\n'
    assert read(text).facts["label_names"] == ["Health, Safety", "Law", "Tax"]


def test_spaces_are_offered_as_a_separator():
    text = "true,pred\nhaze road,haze\nroad,road\nhaze,haze road\n"
    assert "multilabel.note.spaced" in note_keys(read(text))
    assert read(text, label_separator="space").facts["label_names"] == ["haze", "road"]


def test_empty_lines_beside_an_id_are_no_rows_and_na_is_left_out():
    found = read("id,true,pred\n1,a|b,a\n2,,\n3,NA,a\n,,\n,,\n")
    assert (found.rows.used, found.rows.left_out) == (2, 1)


def test_sets_decide_until_a_threshold_is_given():
    text = "true_a,true_b,pred_a,pred_b,prob_a,prob_b\n1,0,1,0,0.4,0.1\n0,1,0,1,0.2,0.9\n"
    assert [values(read(text, **more))["micro_recall"] for more in ({}, {"threshold": 0.5})] == [
        1,
        0.5,
    ]
    assert values(read(text))["macro_auc"] == 1


def test_two_families_are_a_question_and_then_two_models():
    text = "true_a,true_b,new_a,new_b,old_a,old_b\n1,0,0.9,0.1,0.2,0.1\n0,1,0.2,0.7,0.2,0.9\n"
    with pytest.raises(Refusal) as asked:
        read(text)
    assert asked.value.choices == ("new_a", "old_a")
    models = read(text, score=asked.value.choices).parts["models"]
    assert {name: one.result("micro_recall").value for name, one in models.items()} == {
        "new": 1,
        "old": 0.5,
    }


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (
            "true_a,true_b,true_c,pred_a,pred_b\n1,0,1,1,0\n0,1,0,0,1\n",
            "multilabel.problem.no_column",
        ),
        ("true,score\na|b,0.9\nb,0.3\n", "multilabel.problem.no_family"),
        ("true,pred\n0.5,0.9\n1.5,0.3\n", "multilabel.problem.not_labels"),
        ('true,pred\na,a\nb,"[[1], 2]"\na|b,a\n', "reading.invalid_rows"),
        (
            "true_a,true_b,pred_a,pred_b\n" + "1,0,1,0\n0,1,0,1\n" * 3 + "2,0,1,0",
            "reading.invalid_rows",
        ),
        ("true,pred\n" + "".join(f"a{n},a\n" for n in range(1001)), "multilabel.problem.too_many"),
    ],
    ids=lambda given: given[:28],
)
def test_refusals(text, key):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.message.key == key


def test_labels_spelt_differently_get_a_note():
    assert "multilabel.note.nothing_shared" in note_keys(read("true,pred\na|b,1|2\nb,2\n"))


@pytest.mark.parametrize("form", ["bars", "semicolons", "Python lists"])
def test_multiclass_points_here_once(form):
    notes = summary("multiclass", FORMS[form]).notes
    assert [note.params.get("calculator") for note in notes].count("multilabel") == 1
