"""Each column keeps its threshold while the models change, as the page would change them."""

import random

import pytest
from pages import Worker, rows, soup

# A, B and D are probabilities, so they share a single threshold. C is on a scale of its own.
TABLE = "y,A,B,C,D\n" + "".join(
    f"{row % 2},{row / 12},{row * 5 % 12 / 12},{10 + row * 7 % 12},{1 - row / 12}\n"
    for row in range(12)
)


class Page:
    def __init__(self, **settings):
        self.worker = Worker(TABLE, label="y", tab="compare", resamples="2", **settings)

    def change(self, control, **changes):
        """Applies what a control sets, after clearing what it says that it clears."""
        worker, before = self.worker, self.worker.settings
        element = soup("".join(worker.regions.values())).select_one(control)
        cleared = element["data-clears"].split()
        worker.settings = {k: v for k, v in before.items() if k not in cleared} | changes
        worker.settings |= worker.ask(before={"settings": before})["settings"]

    def tick(self, *models):
        self.change(".models input", score=list(models))

    def put_first(self, *models):
        self.change("#score", score=list(models))

    def type(self, **texts):
        self.worker.settings |= texts
        self.worker.ask()

    def thresholds(self):
        cells = [row[-6] for row in rows(soup(self.worker.regions["compare-table"])).values()]
        return dict(zip(self.worker.settings["score"], (c[2:] for c in cells), strict=False))


@pytest.mark.parametrize(
    "given", [{"threshold": "0.3", "threshold_2": "12"}, {"threshold": ["0.3", "12"]}]
)
def test_thresholds_given_by_place_move_with_their_columns(given):
    page = Page(score=["A", "C"], **given)
    assert page.thresholds() == {"A": "0.3", "C": "12"}
    page.tick("A", "C", "B")
    assert page.thresholds() == {"A": "0.3", "C": "12", "B": "0.3"}
    page.put_first("C", "A", "B")
    assert page.thresholds() == {"A": "0.3", "C": "12", "B": "0.3"}
    page.put_first("D", "A", "B")
    page.tick("D", "B", "C")
    assert page.thresholds() == {"D": "0.5", "B": "0.3", "C": "12"}


def test_a_swap_does_not_hand_one_columns_threshold_to_another():
    page = Page(score=["A", "B"], threshold_2="0.25")
    page.put_first("B", "A")
    assert page.thresholds() == {"A": "0.5", "B": "0.25"}


def test_a_threshold_typed_after_the_change_wins():
    page = Page(score=["A", "B"], threshold="0.7", threshold_2="0.25")
    page.change("#score", score=["B", "A"], threshold="0.1")
    assert page.thresholds() == {"A": "0.7", "B": "0.1"}


def test_choosing_by_a_measure_replaces_every_typed_threshold():
    page = Page(score=["A", "B", "C"], threshold="0.71", threshold_2="0.26", threshold_3="12.2")
    page.tick("A", "B")
    page.change("#compare-choose", choose="youden")
    page.tick("A", "B", "C")
    assert page.thresholds() == Page(score=["A", "B", "C"], choose="youden").thresholds()


def test_no_change_of_models_moves_a_threshold_that_was_in_view():
    draw, page = random.Random(3), Page(score=["A", "B"])
    for step in range(40):
        first, *others = page.worker.settings["score"]
        if step % 4 == 0:
            place = draw.choice(["", *(f"_{2 + n}" for n in range(len(others)))])
            page.type(**{f"threshold{place}": f"0.{draw.randrange(11, 99, 2)}"})
        before, column = page.thresholds(), draw.choice([c for c in "ABCD" if c != first])
        if draw.random() < 0.5:
            page.put_first(column, *(first if one == column else one for one in others))
        elif others != [column]:
            page.tick(first, *sorted(set(others) ^ {column}))
        after = page.thresholds()
        assert all(after[name] == before[name] for name in after.keys() & before.keys()), step
