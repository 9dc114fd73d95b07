"""Settings follow the columns, and a slip in a field keeps the last results."""

import pytest
from pages import Worker, soup

TABLE = "label,score,n,amount\n1,0.9,3,10\n0,0.8,1,20\n1,0.4,2,30\n0,0.3,5,40\n"
OTHER = "y,p\n1,0.9\n0,0.1\n"
CHOICES = {"count": "n", "choose": "youden", "cost_fn": "amount", "threshold": "0.35"}


class Page:
    """Keeps the settings and what is known of the table, as settings.js does."""

    def __init__(self, text, **settings):
        self.worker, self.known = Worker(text, **settings), {"columns": None, "dropped": None}
        self.bring(text, replaced=False)

    def bring(self, text, replaced=True, chosen=()):
        """The note, if the page makes one."""
        previous = {**self.known, "replaced": replaced, "chosen": chosen}
        self.answer = self.worker.ask(text.encode(), source="text", previous=previous)
        merged = self.worker.settings | self.answer["settings"]
        self.settings = self.worker.settings = {name: raw for name, raw in merged.items() if raw}
        self.known = self.answer.get("table", self.known)
        return soup(self.answer.get("table", {}).get("note", "")).get_text()


def test_the_same_columns_keep_every_choice_in_any_order_and_say_so():
    page = Page(TABLE, **CHOICES)
    assert page.bring(TABLE + "1,0.5,1,1\n", replaced=False) == ""
    note = page.bring("amount,n,score,label\n1,2,0.3,1\n1,2,0.1,0\n")
    assert page.settings == CHOICES
    assert "Kept" in note and "Count" in note and "Reset" not in note


def test_other_columns_drop_what_was_chosen_for_the_table_and_name_it():
    page = Page(TABLE, **CHOICES, cost_fp="15", beta="3", tab="threshold")
    lost, kept = page.bring(OTHER).split("Kept")
    assert page.settings == {"cost_fp": "15", "beta": "3", "tab": "threshold"}
    assert all(word in lost for word in ("Count", "Threshold", "miss"))
    assert "false alarm" in kept and "β" in kept
    assert (page.answer["results"], page.answer["at_fault"]) == ("current", None)


def test_choices_come_back_with_their_columns():
    page = Page(TABLE, **CHOICES)
    for text in (TABLE.replace("amount", "amoun"), "", TABLE.replace("amount", "amou")):
        page.bring(text, replaced=False)
    assert page.settings == {}
    page.bring(TABLE, replaced=False)
    assert page.settings == CHOICES


def test_what_was_chosen_after_the_table_came_is_its_own():
    page = Page(TABLE, **CHOICES)
    page.bring(OTHER, chosen=["threshold"])
    assert page.settings == {"threshold": "0.35"}


def test_a_layout_that_does_not_suit_the_new_table_goes_alone():
    page = Page(TABLE.replace(",", ";"), separator="semicolon", count="n")
    assert "Separator" in page.bring(TABLE)
    assert (page.settings, page.answer["results"]) == ({"count": "n"}, "current")


@pytest.mark.parametrize(
    ("tab", "name", "text"),
    [("threshold", "cost_fn", "amo"), ("threshold", "min_recall", "8"), ("compare", "level", "0.")],
)
def test_a_half_typed_setting_in_a_tab_keeps_the_results(tab, name, text):
    worker = Worker(TABLE, tab=tab, cost_fn="1", cost_fp="2")
    before = dict(worker.regions)
    worker.settings[name] = text
    answer = worker.ask(typing=name)
    assert (answer["results"], answer["at_fault"]) == ("stale", name)
    assert text in answer["reason"]
    assert [name for name, html in before.items() if html and not worker.regions[name]] == []
    assert worker.ask()["at_fault"] == name


def test_only_a_setting_with_a_default_offers_it():
    counts = {"input": "counts", "tp": "1", "fp": "1", "fn": "1", "tn": "1"}
    assert "<button" not in Worker("", **counts | {"tn": "x"}).regions["refusal"]
    assert "Use the default" in Worker("", **counts, beta="x").regions["refusal"]
    assert "Use the default" in Worker(OTHER, header="7").regions["refusal"]
