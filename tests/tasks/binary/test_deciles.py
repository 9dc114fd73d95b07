"""The decile table, against a count by hand, and in each place where it is shown."""

import json
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import regions_of, rows, soup

from metrics_core import InputError, binary
from metrics_core.cli import main

# Of the ten positives, five are in the top tenth, three in the next, and two in the sixth.
POSITIVE_AT = {99, 98, 96, 93, 90, 89, 85, 80, 45, 40}
TRUTH, SCORES = [int(n in POSITIVE_AT) for n in range(100)], [n / 100 for n in range(100)]
TEXT = "label,score\n" + "".join(f"{y},{s}\n" for y, s in zip(TRUTH, SCORES, strict=True))


def test_a_table_worked_by_hand():
    table = binary(TRUTH, SCORES).deciles()
    assert table["rows"] == [10] * 10
    assert table["positives"] == [5, 3, 0, 0, 0, 2, 0, 0, 0, 0]
    assert (table["first_score"][1], table["threshold"][1]) == (0.89, 0.8)
    assert table["rate"][:2] == [0.5, 0.3]
    assert table["lift"][:2] == [5, 3]
    assert table["cumulative_lift"][:2] == [5, 4]
    assert table["cumulative_recall"] == [0.5, 0.8, 0.8, 0.8, 0.8, 1, 1, 1, 1, 1]
    assert table["ks"][:2] == pytest.approx([0.5 - 5 / 90, 0.8 - 12 / 90])


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.integers(0, 1), st.integers(0, 25), st.integers(1, 9)), min_size=1),
    st.sampled_from(["count", "weights", "tenths"]),
    st.booleans(),
)
def test_the_bands_are_those_of_brute_force(lines, kind, lower):
    truth, scores, sizes = zip(*lines, strict=True)
    unit = Fraction(1, 10) if kind == "tenths" else 1
    own = {"count": sizes} if kind == "count" else {"weights": [float(n * unit) for n in sizes]}
    table = binary(truth, scores, positive=1, lower_is_positive=lower, **own).deciles()
    order = sorted(set(scores), reverse=not lower)

    def weight(some, only=(0, 1)):
        return sum(n * unit for y, score, n in lines if score in some and y in only)

    def nearest(share):
        def distance(end):
            return abs(weight(order[:end]) - share * weight(order)), -end

        return min(range(len(order) + 1), key=distance)

    ends = sorted({nearest(Fraction(tenths, 10)) for tenths in range(11)})
    bands = [order[start:stop] for start, stop in pairwise(ends)]
    assert table["first_score"] == [band[0] for band in bands]
    assert table["threshold"] == [band[-1] for band in bands]
    assert table["positives"] == pytest.approx([weight(band, [1]) for band in bands])
    assert table["rate"] == pytest.approx([weight(band, [1]) / weight(band) for band in bands])
    counted = [(score, n if kind == "count" else 1) for _, score, n in lines]
    assert table["rows"] == [sum(n for score, n in counted if score in band) for band in bands]


def test_what_needs_positives_is_undefined_without_them():
    table = binary([0] * 10, range(10), positive=1).deciles()
    assert table["rate"] == [0] * 10
    assert table["lift"] == table["cumulative_recall"] == table["ks"] == [None] * 10
    with pytest.raises(InputError):
        binary([1, 0], predicted=[1, 0]).deciles()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_shows_it_with_ks_and_gini(language):
    regions = regions_of("binary", TEXT, language, tab="threshold")
    second = rows(soup(regions["deciles"]))["2"]
    assert second[1:] == ["10", "3", "30.00%", "3.0000", "80.00%", "4.0000", "0.6667"]
    gini = binary(TRUTH, SCORES).gini.text
    assert gini in regions["deciles"] and gini in regions["decision-gini-card"]


def test_the_command_prints_and_writes_it(tmp_path, capsys):
    source, out = tmp_path / "scores.csv", tmp_path / "deciles.csv"
    source.write_text(TEXT)
    assert main(["binary", str(source), "--lang", "en", "--deciles", str(out)]) == 0
    assert "0.8 to 0.89" in capsys.readouterr().out
    assert out.read_text("utf-8-sig").splitlines()[2].startswith("2,0.89,0.8,10,10,3,0.3,3")
    assert main(["binary", str(source), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["deciles"][0]["cumulative_recall"] == 0.5
    assert main(["binary", str(source), "--deciles", str(source)]) == 2
    assert source.read_text() == TEXT


def test_a_report_on_many_rows_has_it_without_their_scores(tmp_path):
    def report(copies, *more):
        source, out = tmp_path / "scores.csv", tmp_path / "report.html"
        source.write_text(TEXT + TEXT.partition("\n")[2] * (copies - 1))
        assert main(["binary", str(source), "--lang", "en", "--report", str(out), *more]) == 0
        return out.read_text("utf-8")

    html = report(5, "--prevalence", "0.01", "--reweight")
    assert "Decile table" in html and "first_score" not in html and " to 0.99" not in html
    assert "Negatives were given 11 times their weight" in html
    assert main(["replay", str(tmp_path / "report.html"), str(tmp_path / "scores.csv")]) == 0
    assert "Decile table" not in report(1)
