"""A lazy frame gives what the same table gives in memory."""

import pickle
import random
import subprocess
import sys

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from engine_tables import COSTS, EVERYTHING, assert_same, columns

import metrics_core
from metrics_core import InputError, binary, multiclass
from metrics_core.engines import counting, options
from metrics_core.views.resources import read_messages

TABLE = columns()
SKIP = {"skip_invalid": True}


@pytest.fixture(params=["duckdb", "polars"])
def lazy(request):
    if request.param == "polars":
        yield lambda table: pl.DataFrame(table).lazy()
        return
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with duckdb.connect(config=offline) as connection:
        yield lambda table: connection.from_arrow(pa.table(table))


def continuous(rows=3000, scale=1):
    draw = random.Random(1)
    scores = [draw.random() for _ in range(rows)]
    labels = [int(draw.random() < score) for score in scores]
    amounts = {name: [draw.random() * 9 for _ in scores] for name in ("w", "amount", "fee")}
    return {"label": labels, "score": [(s - 0.3) * scale for s in scores], **amounts}


@pytest.mark.parametrize(
    ("scores", "keywords"),
    [
        ("score", SKIP),
        ("score", EVERYTHING),
        (["score", "rival"], {**SKIP, "intervals": False, "lower_is_positive": "rival"}),
        ("rival", {"time": "when", "test_from": "2026-06-08", "choose": "f1", "fold": "site"}),
        ("rival", {"baselines": {"old": "a"}, "group": "amount", "group_bands": 2}),
    ],
)
def test_binary(lazy, scores, keywords):
    counted, full = (binary("label", scores, data=d, **keywords) for d in (lazy(TABLE), TABLE))
    assert_same(counted.to_dict(), full.to_dict())


@pytest.mark.parametrize("outputs", [{"predicted": "guess"}, {"probabilities": ["c", "a", "b"]}])
def test_multiclass(lazy, outputs):
    keywords = {k: v for k, v in EVERYTHING.items() if k not in (*COSTS, "choose")} | outputs
    counted, full = (multiclass("truth", data=d, **keywords) for d in (lazy(TABLE), TABLE))
    assert_same(counted.to_dict(), full.to_dict())


def test_closed_form_intervals_are_the_same(lazy):
    table = {"label": TABLE["label"], "score": TABLE["rival"]}
    counted, full = (
        binary("label", "score", data=d, intervals=True, resamples=2) for d in (lazy(table), table)
    )
    assert counted.auc.interval == pytest.approx(full.auc.interval)
    assert counted.recall.interval == pytest.approx(full.recall.interval)


def test_text_is_read_by_our_own_rules(lazy):
    scores = ["0.9", " 0.25", "45%", "NA", "", ".", "tensor(0.7)", "1e-1", "O.5", None] * 3
    table = {"y": ["yes", "no", "Yes"] * 10, "s": scores, "n": ["2", "1.0", "x", "", "1,000.0"] * 6}
    counted, full = (binary("y", "s", count="n", data=d, **SKIP) for d in (lazy(table), table))
    assert_same(counted.to_dict(), full.to_dict())
    rounded = binary("y", "s", data=lazy(table), round_scores=1, **SKIP)
    assert [point[0] for point in rounded.roc_curve()[1:]] == [0.9, 0.7, 0.5, 0.3, 0.1]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_messages_name_values_and_count_rows_but_give_no_lines(lazy, language):
    table = {"y": [1, 0, 1, 1, 0, 0], "s": ["0.9", "0.1", "oops", "oops", None, None]}
    with pytest.raises(InputError, match="oops") as refused:
        binary("y", "s", data=lazy(table), language=language)
    assert not any(map(str.isdigit, str(refused.value).split("oops")[0]))
    notes = binary("y", "s", data=lazy(table), language=language, **SKIP).notes
    expected = {"en": "2 rows with a missing value were left out.", "zh": "有 2 行无效，已跳过。"}
    assert expected[language] in notes


@pytest.mark.parametrize("name", ['a"b; --', "p.1", "^s.*$", "*", "size", "count", "c0", "得 分"])
def test_a_name_is_only_a_name(lazy, name):
    table = {"s2": [0.1, 0.9, 0.9], name: [0.8, 0.2, 0.2], "y": [1, 0, 0]}
    result = binary("y", name, data=lazy(table))
    assert (result.auc.value, result.rows) == (1, 3)
    assert result.to_dict()["columns"] == {"label": "y", "score": [name]}


def test_rounding_is_half_away_from_zero_and_bounds_auc(lazy):
    table = {"y": [1, 0, 1, 0], "s": [0.26, 0.25, 0.9, -0.25], "g": ["a", "a", "b", "b"]}
    result = binary("y", "s", data=lazy(table), round_scores=1, group="g")
    assert [point[0] for point in result.roc_curve()[1:]] == [0.9, 0.3, -0.3]
    record = result.to_dict()["engine"]
    assert (result.auc.value, record["auc_bound"], record["auc_bound_in_parts"]) == (
        0.875,
        0.125,
        0.5,
    )
    assert "Rounding can have moved AUC by at most 0.13." in result.notes


@pytest.mark.parametrize(("scale", "decimals"), [(1, 2), (1e4, -2)])
def test_scores_are_rounded_only_past_the_limit(lazy, monkeypatch, scale, decimals):
    table = continuous(scale=scale)
    full = binary("label", "score", data=table)
    monkeypatch.setattr(counting, "MOST_LINES", 3000)
    assert binary("label", "score", data=lazy(table)).auc.value == full.auc.value
    monkeypatch.setattr(counting, "MOST_LINES", 500)
    result = binary("label", "score", data=lazy(table))
    record = result.to_dict()["engine"]
    assert (record["rounded"], result.rows) == ({"score": decimals}, 3000)
    assert 0 < abs(result.auc.value - full.auc.value) <= record["auc_bound"] < 0.01
    assert any("more than 500" in note for note in result.notes)


def test_the_bound_covers_every_class(lazy):
    table = columns(decimals=4)
    keywords = {"probabilities": ["a", "b", "c"]}
    rounded = multiclass("truth", data=lazy(table), round_scores=1, **keywords)
    moved = abs(
        rounded.macro_auc.value - multiclass("truth", data=table, **keywords).macro_auc.value
    )
    assert 0 < moved <= rounded.to_dict()["engine"]["auc_bound"]


def test_continuous_weights_and_costs_are_added_up_before_any_rounding(lazy, monkeypatch):
    table = continuous()
    table["score"] = [round(score, 1) for score in table["score"]]
    table["n"] = [1, 3, 0] * 1000
    table["w"][:3], table["amount"][3:9] = [0.0, None, -1.0], [None, -2.0, 0.0] * 2
    keywords = {"weights": "w", "count": "n", "choose": "cost", **COSTS, **SKIP}
    monkeypatch.setattr(counting, "MOST_LINES", 100)
    counted, full = (binary("label", "score", data=d, **keywords) for d in (lazy(table), table))
    assert_same(counted.to_dict(), full.to_dict())
    assert counted.to_dict()["engine"]["rounded"] == {}
    with pytest.raises(InputError, match=r"(?s)more than 100 different rows.*in w are kept apart"):
        binary("label", "score", data=lazy(table), intervals=True, **keywords)


def test_a_result_outlives_its_engine(lazy):
    result = pickle.loads(pickle.dumps(binary("label", "rival", data=lazy(TABLE))))
    full = binary("label", "rival", data=TABLE)
    assert_same(result.at(0.3).to_dict(), full.at(0.3).to_dict())
    assert "AUC" in metrics_core.paragraphs(result).results


def test_what_needs_single_rows_is_refused_with_the_reason(lazy, tmp_path):
    data = lazy(TABLE)
    result = binary("label", "rival", data=data)
    refused = {
        "binary and multiclass only": lambda: metrics_core.regression("a", "b", data=data),
        "tell rows apart": lambda: binary("label", "rival", unit="site", data=data),
        "order of the rows": lambda: binary("label", "rival", block=5, data=data),
        "by its name": lambda: binary(TABLE["label"], "rival", data=data),
        "nope": lambda: binary("label", "nope", data=data),
        "no single rows": result.outcomes,
        "by its hash": lambda: metrics_core.report(result, tmp_path / "report.html"),
        "only where an engine": lambda: binary("label", "rival", data=TABLE, round_scores=2),
        "round_scores": lambda: binary("label", "rival", data=data, round_scores=-1),
        "cannot be rounded": lambda: binary(
            "y", "s", data=lazy({"y": [1, 0], "s": ["0.5", "<0.03"]}), round_scores=2
        ),
    }
    for reason, call in refused.items():
        with pytest.raises(InputError, match=reason):
            call()


def test_a_missing_library_names_the_extra(lazy, monkeypatch):
    monkeypatch.setattr(options, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"narwhals.*metrics-core\[engines\]"):
        binary("label", "rival", data=lazy(TABLE))


def test_the_core_imports_none_of_the_libraries():
    program = (
        "import sys, metrics_core.cli; metrics_core.binary('y', 's', data={'y': [1], 's': [1]});"
        "print({'narwhals', 'duckdb', 'polars', 'pyspark', 'pyarrow'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], timeout=120).strip() == b"set()"


def test_every_note_that_lists_lines_has_a_form_without_them():
    messages = read_messages("en")
    listing = {key.split(".")[1] for key, text in messages.items() if "{line_word}" in text}
    reworded = {key.split(".")[2] for key in messages if key.startswith("engine.without_lines.")}
    assert "left_out_missing" in listing
    # An engine refuses units.
    assert {name for name in listing if not name.startswith("units_")} <= reworded
