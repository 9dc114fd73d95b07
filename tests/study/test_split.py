"""Which part of a split chooses, which is reported, and that the words say so."""

import pytest
from evidence_tables import note_keys, summary
from pages import regions_of, soup

import metrics_core
from metrics_core.cli import main
from metrics_core.problems import Refusal

# F1 is best at 0.7 on the first four rows, and at 0.4 on the last four.
TRUTH, SCORES = [1, 1, 0, 0, 1, 0, 1, 0], [0.9, 0.7, 0.6, 0.2, 0.8, 0.75, 0.4, 0.1]


def table(*parts):
    rows = (
        f"{y},{s},{parts[at // 4]}\n" for at, (y, s) in enumerate(zip(TRUTH, SCORES, strict=True))
    )
    return "y,s,part\n" + "".join(rows)


def binary(text, **settings):
    return summary("binary", text, label="y", score="s", split="part", **settings)


def refusal(text, **settings):
    with pytest.raises(Refusal) as caught:
        binary(text, **settings)
    return caught.value


@pytest.mark.parametrize(
    ("cells", "settings", "names"),
    [
        (("val", "test"), {}, ["validation", "test"]),
        (("train", "Valid"), {}, ["train", "validation"]),
        (("训练集", "测试集"), {}, ["train", "test"]),
        (("2019", "2020.0"), {"report_on": "2020"}, ["2019", "2020"]),
        (("建模组", "验证组"), {"choose_on": "建模组"}, ["建模组", "验证组"]),
        (("test", "val"), {"choose_on": "test", "report_on": "val"}, ["test", "validation"]),
    ],
)
def test_the_first_part_chooses_and_the_second_is_reported(cells, settings, names):
    found = binary(table(*cells), choose="f1", **settings)
    assert (found.facts["threshold"], found.counts) == (0.7, (1, 1, 1, 1))
    assert found.facts["choice"]["chosen_on"] == names[0]
    assert list(found.parts["split"]) == names
    assert found.parts["split"][names[0]].counts == (2, 0, 0, 2)


@pytest.mark.parametrize(
    "parts", [("0", "1"), ("2019", "2020"), ("建模组", "验证组"), ("dev", "test")]
)
def test_other_names_are_a_question(parts):
    asked = refusal(table(*parts))
    assert (asked.setting, asked.choices) == ("report_on", parts[::-1])


def test_a_rare_other_name_is_an_invalid_cell():
    text = table("val", "test") + "1,0.5,test\n1,0.5,tset\n"
    assert refusal(text).message.key == "reading.invalid_rows"


def test_among_three_parts_the_choosing_one_is_asked_for_only_when_needed():
    text = table("2019", "2020") + "1,0.5,2018\n"
    assert binary(text, report_on="2020").rows == (4, 0)
    asked = refusal(text, report_on="2020", choose="f1")
    assert (asked.setting, asked.choices) == ("choose_on", ("2019", "2018"))


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"report_on": "c"}, "problem.no_such_part"),
        ({"report_on": "a", "choose_on": "a"}, "problem.same_part"),
    ],
)
def test_parts_that_cannot_be_used_are_refused(settings, key):
    assert refusal(table("a", "b"), **settings).message.key == key


def test_a_part_without_a_split_is_refused():
    with pytest.raises(metrics_core.InputError, match="needs split too"):
        metrics_core.regression([1, 2], [1, 3], report_on=2020)


def test_units_on_both_sides_are_counted():
    text = (
        "y,s,part,u\n1,.9,train,a\n0,.1,train,b\n0,.3,train,\n1,.8,val,a\n0,.2,val,c\n0,.2,val,\n"
    )
    counted = {note.key: note.params.get("count") for note in binary(text, unit="u").notes}
    assert counted["note.units_on_both_sides"] == 1
    assert "note.units_on_both_sides" not in note_keys(
        binary(text.replace("val,a", "val,d"), unit="u")
    )


def test_python_reaches_each_part_by_its_name():
    result = metrics_core.binary(TRUTH, SCORES, split=[0] * 4 + [1] * 4, report_on=1, choose="f1")
    assert (result.accuracy.value, result.part("0").accuracy.value) == (0.5, 1)
    assert set(result.table()["part"]) == {"0", "1"}


@pytest.mark.parametrize(
    ("language", "said", "unsaid"),
    [
        ("en", 'on the "2019" rows', ("test rows", "validation")),
        ("zh", "在“2019”部分上", ("测试集", "验证集")),
    ],
)
def test_no_sentence_names_a_part_that_is_not_there(tmp_path, capsys, language, said, unsaid):
    file, report = tmp_path / "years.csv", tmp_path / "report.html"
    file.write_text(table("2019", "2020"))
    options = ["--split", "part", "--report-on", "2020", "--choose", "f1", "--min-recall", "1"]
    assert main(["binary", str(file), *options, "--lang", language, "--report", str(report)]) == 0
    printed, written = (
        capsys.readouterr().out,
        report.read_text(encoding="utf-8").partition("<main")[2],
    )
    assert said in printed
    assert not [word for word in unsaid if word in printed + written]
    assert main(["replay", str(report), str(file)]) == 0


@pytest.mark.parametrize(
    ("parts", "settings", "titles"),
    [
        (("train", "val"), {}, ["Training", "Validation"]),
        (("a", "all"), {"report_on": "all"}, ["a", "all"]),
    ],
)
def test_the_threshold_tab_names_both_parts(parts, settings, titles):
    costs = {"cost_fn": "2", "cost_fp": "1", "choose": "cost"}
    regions = regions_of(
        "binary", table(*parts), split="part", tab="threshold", **costs, **settings
    )
    page = soup("".join(regions.values()))
    assert [title.text for title in page.select("#choice-working h3.divider")] == titles
    assert "test rows" not in page.text
