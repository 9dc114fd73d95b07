"""The Columns view, through the worker's function."""

import json

import pytest
from pages import Worker, soup

# The ill have high PCT and low albumin.
CLINIC = """group,sex,PCT,CRP,albumin
ill,f,2.5,80.5,28.5
ill,m,1.5,12.5,31.5
ill,f,0.9,60.5,41.5
well,m,0.2,9.5,44.5
well,f,0.1,14.5,
well,m,1.1,3.5,39.5
"""
CHOSEN = {"label": "group", "positive": "ill", "score": ["PCT", "albumin"]}


class Page(Worker):
    def __init__(self, text, calculator="binary", language="en", *, as_file=True, **settings):
        super().__init__(text, calculator, language, **settings)
        if as_file:
            self.first = self.ask(text.encode(), everything=True, source="file")

    @property
    def is_open(self):
        return bool(self.regions["columns-head"])

    def part(self, name):
        return soup(self.regions[name])

    def roles(self):
        menus = self.part("columns-table").select("[data-role-of]")
        chosen = {menu["data-role-of"]: menu.select_one("[selected]")["value"] for menu in menus}
        return {column: role for column, role in chosen.items() if role}

    def change(self, changes):
        changed = {name: "true" if raw is True else raw for name, raw in changes.items()}
        self.settings = {name: raw for name, raw in (self.settings | changed).items() if raw}
        return self.ask()

    def assign(self, column, role):
        return self.change(self.act("assign", column=column, role=role))

    def press(self, region, text):
        (button,) = [one for one in self.part(region).select("button") if one.get_text() == text]
        return self.change(json.loads(button["data-set"]))

    def lines(self):
        return [int(cell.get_text()) for cell in self.part("columns-table").select("tbody th")]


@pytest.mark.parametrize(
    "text",
    ["1,0.9\n0,0.2\n", "Good,0.9\nPoor,0.2\n", "1,0.9\n0,oops\n", "y,p,id\n1,0.9,a\n0,x,b\n"],
)
def test_a_plain_paste_or_a_slip_in_a_short_one_does_not_open_it(text):
    assert not Page(text, as_file=False).is_open


def test_a_file_that_raises_no_question_does_not_open_it():
    assert not Page("id,label,score\na,1,0.9\nb,0,0.2\n").is_open


@pytest.mark.parametrize("as_file", [True, False])
def test_every_open_question_shows_at_once(as_file):
    page = Page(CLINIC, as_file=as_file, label="group")
    assert page.first["results"] == "withheld"
    asked = [
        {name for button in one.select("button") for name in json.loads(button["data-set"])}
        for one in page.part("refusal").select(".question")
    ]
    assert asked == [{"score", "columns_view"}, {"positive"}]
    assert page.roles() == {"group": "label"}
    assert page.part("columns-head").select_one("#show-results").has_attr("disabled")


def test_the_answers_lead_to_results():
    page = Page(CLINIC, label="group")
    page.press("refusal", "Compare them all")
    assert page.press("refusal", "ill")["results"] == "current"
    assert page.settings["score"] == ["PCT", "CRP", "albumin"]
    assert page.is_open
    page.press("columns-head", "Show results")
    assert not page.is_open
    assert "Score: PCT, CRP, albumin" in page.regions["columns-used"]


def test_each_column_is_summarised():
    cells = Page(CLINIC, label="group").part("columns-table").select("th.summary")
    assert [list(cell.strings) for cell in (cells[0], cells[2], cells[4])] == [
        ["ill: 3", "well: 3"],
        ["0.1 to 2.5"],
        ["28.5 to 44.5", "1 blank"],
    ]


def test_a_marker_that_is_low_in_the_ill_is_pointed_out_and_not_turned():
    page = Page(CLINIC, columns_view="true", **CHOSEN)

    def switches():
        return [
            (one.select_one("[aria-pressed=true]").get_text(), one.small and one.small.get_text())
            for one in page.part("columns-table").select(".column-switch")
        ]

    assert switches() == [("ill", None), ("high", None), ("high", "Here positives tend to be low.")]
    assert "In column albumin, positives" in page.part("columns-table").select_one(".note").text
    page.change({"lower_is_positive": ["albumin"]})
    assert switches()[2] == ("low", None)
    assert not page.part("columns-table").select(".note")


def test_a_column_has_one_role_and_a_role_that_does_not_repeat_has_one_column():
    page = Page(CLINIC, columns_view="true", **CHOSEN)
    page.assign("CRP", "score")
    page.assign("PCT", "weight")
    assert page.settings["score"] == ["albumin", "CRP"]
    page.assign("sex", "label")
    assert page.roles() == {"sex": "label", "PCT": "weight", "CRP": "score", "albumin": "score"}
    assert "positive" not in page.settings


def test_a_guessed_column_can_be_put_out_of_use_and_joined_by_another():
    page = Page("label,score,other\n1,0.9,0.3\n0,0.2,0.4\n", columns_view="true")
    page.assign("other", "score")
    assert page.settings["score"] == ["score", "other"]
    page = Page("label,score,other\n1,0.9,0.3\n0,0.2,0.4\n", columns_view="true")
    page.assign("score", "")
    assert "score" not in page.roles()
    page.assign("score", "score")
    assert "ignore" not in page.settings


def test_each_model_keeps_its_threshold_when_the_first_is_dropped():
    page = Page(CLINIC, columns_view="true", threshold="1", threshold_2="35", **CHOSEN)
    page.assign("PCT", "")
    assert (page.settings["score"], page.settings["threshold"]) == (["albumin"], "35")


def test_every_bad_cell_of_every_model_can_be_reached_and_mended():
    rows = [f"{n % 2},0.{n},{'?' if n % 10 == 0 else n}" for n in range(1, 201)]
    rows[4] = "1,high,5"
    page = Page("\n".join(["label,a,b", *rows]), score=["a", "b"])
    assert page.lines() == [6, *range(11, 72, 10)]
    page.press("columns-table", "Next")
    assert page.lines()[0] == 81
    page.press("columns-table", "Previous")
    field = page.part("columns-table").select_one("[aria-invalid]")
    assert field["value"] == "high"
    assert page.change({"mend": [field["data-mend"] + "0.5"]})["results"] == "current"


def test_a_note_on_left_out_rows_leads_to_all_of_them():
    page = Page("label,score\n1,0.9\n0,0.1\n" + "1,NA\n" * 12)
    page.press("notes", "Show them")
    listed = page.lines()
    page.press("columns-table", "Next")
    assert listed + page.lines() == list(range(4, 16))


def test_many_notes_on_unused_lines_are_folded_into_one():
    text = "label,score\n1,0.9\n0,0.1\n1,NA\n"
    assert not Page(text).part("notes").select("details")
    notes = Page(text + "0,oops\nTotal,1\n", skip_invalid="true").part("notes")
    assert len(notes.select("details .note")) == len(notes.select(".note")) == 3


def test_the_likely_columns_come_first_and_stay_while_roles_are_given():
    header = ",".join([*"abcdefg", "day", "fraud", "model_score"])
    rows = [f"{'k,' * 7}2026-06-{n + 1:02},{n % 2},0.{n % 2 * 5 + 1}{n}" for n in range(12)]
    page = Page("\n".join([header, *rows]), columns_view="true")

    def order():
        return [
            menu["data-role-of"] for menu in page.part("columns-table").select("[data-role-of]")
        ]

    before = order()
    assert before[0] == "fraud" and {"model_score", "day"} < set(before[:5])
    for column, role in (("fraud", "label"), ("g", "group"), ("day", "time")):
        page.assign(column, role)
        assert order() == before


def test_a_wide_table_shows_the_columns_in_use_first():
    header = ",".join([*(f"feature_{n}" for n in range(70)), "y_true", "y_score"])
    body = [",".join(["5.5"] * 70 + end) for end in (["1", "0.9"], ["0", "0.2"])]
    page = Page("\n".join([header, *body]), columns_view="true")
    assert page.roles() == {"y_true": "label", "y_score": "score"}
    assert len(page.part("columns-table").select("[data-role-of]")) == 30


@pytest.mark.parametrize(("second", "kept"), [("ill", "ill"), ("sick", None)])
def test_a_cleared_positive_class_comes_back_only_if_it_still_occurs(second, kept):
    page = Page(f"a,b,score\nill,{second},0.9\nwell,well,0.2\n", label="b")
    before = {"settings": {"label": "a", "positive": "ill"}}
    assert page.ask(before=before)["settings"].get("positive") == kept


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("calculator", "text", "roles"),
    [
        ("multiclass", "actual,pred\na,a\nb,c\n", {"actual": "label", "pred": "predicted"}),
        ("multiclass", ",a,b\na,5,1\nb,2,7\n", {}),
        ("regression", "y,y_hat\n1.5,2\n3,2.5\n", {"y": "label", "y_hat": "predicted"}),
        (
            "ranking",
            "qid,rel,p\nq,1,0.5\nq,0,0.2\n",
            {"qid": "query", "rel": "label", "p": "score"},
        ),
    ],
)
def test_it_opens_in_every_calculator(calculator, text, roles, language):
    assert Page(text, calculator, language, columns_view="true").roles() == roles


CONFIDENT = """churned,prediction_label,prediction_score,other
1,1,0.91,0.8
0,0,0.88,0.3
1,0,0.56,0.6
0,0,0.73,0.4
0,1,0.63,0.1
1,1,0.78,0.7
"""


def test_a_guessed_conversion_stays_with_its_column_and_goes_with_it():
    page = Page(CONFIDENT, columns_view="true")
    assert page.roles()["prediction_label"] == "confidence_in"
    matrix = page.regions["matrix"]
    page.assign("other", "score")
    assert (page.settings["confidence_in"], page.regions["matrix"]) == ("prediction_label", matrix)
    page.assign("prediction_score", "")
    assert "confidence_in" not in page.settings and page.settings["score"] == ["other"]


def test_the_header_is_previewed_in_the_other_encodings():
    page = Page("", "regression", as_file=False, columns_view="true")
    page.ask("预测值,真实值\n30.5,33\n59.2,57\n".encode("gbk"), source="file")
    page.press("columns-head", "预测值,真实值")
    assert page.roles() == {"预测值": "predicted", "真实值": "label"}


def test_a_split_with_other_names_is_asked_about_and_has_its_menus():
    text = "y,p,year\n1,0.9,2019\n0,0.2,2019\n1,0.7,2020\n0,0.4,2020\n"
    page = Page(text, columns_view="true")
    page.assign("year", "split")
    assert page.press("refusal", "2020")["results"] == "current"
    assert "2019" in page.part("columns-table").select_one("#choose_on option").get_text()
    assert page.assign("year", "")["results"] == "current"


def test_rows_by_model_become_columns_and_the_choice_can_be_undone():
    rows = [f"{n},{n % 2},{model},0.{n}{k}" for k, model in enumerate("ab") for n in range(1, 7)]
    page = Page("\n".join(["id,y,model,score", *rows]), columns_view="true")
    page.assign("model", "model_column")
    assert page.roles()["model"] == "model_column"
    assert page.assign("id", "id")["results"] == "current"
    assert (page.roles()["a"], page.roles()["b"]) == ("score", "score")
    page.assign("a", "")
    assert "a" not in page.roles()
    assert page.assign("model", "")["results"] == "current"
    assert page.roles() == {"id": "id", "y": "label", "score": "score"}


def test_classes_that_must_be_paired_by_hand_bring_the_field_for_it():
    page = Page("label,prediction\ncat,x\ndog,y\nfox,z\ncat,y\n", "multiclass", as_file=False)
    assert page.first["at_fault"] == "pair_classes"
    assert page.part("columns-options").select_one("#pair_classes")


def test_a_constant_column_is_not_offered_as_the_truth_but_a_rare_class_is():
    rows = [f"{n == 1001},{n % 2},EUR,0.{n + 1}" for n in range(3000)]
    page = Page("\n".join(["fraud,online,currency,score", *rows]))
    offered = page.part("refusal").select_one(".question").select("button")
    assert {button.text for button in offered} == {"fraud", "online"}


def test_ids_keep_their_zeros_and_a_test_that_was_not_done_is_blank():
    rows = [f"0{2300 + n},{n % 2},{n or '未查'}" for n in range(8)]
    page = Page("\n".join(["id,label,score", *rows]), columns_view="true")
    ids, _, scores = (list(one.strings) for one in page.part("columns-table").select("th.summary"))
    assert (ids, scores) == (["8 different values"], ["1 to 7", "1 blank"])
