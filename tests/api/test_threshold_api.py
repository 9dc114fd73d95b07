import csv
import json

import pytest

import metrics_core
from metrics_core.cli import main

LABELS = [1, 0] * 4
SCORES = [0.9, 0.9, 0.6, 0.6, 0.3, 0.3, 0.1, 0.1]
COUNTS = [20, 5, 20, 85, 8, 210, 2, 650]


def grouped(**options):
    return metrics_core.binary(LABELS, SCORES, count=COUNTS, **options)


@pytest.fixture
def command(tmp_path, capsys):
    path = tmp_path / "grouped.csv"
    lines = (f"{y},{s},{n}\n" for y, s, n in zip(LABELS, SCORES, COUNTS, strict=True))
    path.write_text("label,score,n\n" + "".join(lines))

    def run(*options):
        status = main(["binary", str(path), "--count", "n", "--lang", "en", *options])
        return status, *capsys.readouterr()

    run.path = path
    return run


@pytest.mark.parametrize(
    ("options", "threshold"),
    [
        ({"choose": "recall", "capacity": 130}, 0.6),
        ({"choose": "recall", "capacity": 129}, 0.9),
        ({"choose": "recall", "capacity": "13%"}, 0.6),
        ({"choose": "cost", "cost_fn": 100, "cost_fp": 5}, 0.6),
        ({"choose": "cost", "cost_fn": 1, "cost_fp": 100}, None),
    ],
)
def test_worked_choices(options, threshold):
    assert grouped(**options).threshold == threshold


def test_four_counts_take_costs_and_a_prevalence():
    result = metrics_core.counts(tp=40, fp=90, fn=10, tn=860, cost_fn=100, cost_fp=5)
    assert result.cost.steps == "100 × 10 + 5 × 90 = 1450"
    assert result.calibrated_threshold.value == 5 / 105
    assert (result.cost_flagging_nothing.value, result.cost_flagging_everything.value) == (
        5000,
        4750,
    )
    rare = metrics_core.counts(tp=80, fp=10, fn=20, tn=90, prevalence=1 / 11)
    assert rare.precision_at_prevalence.value == pytest.approx(4 / 9)
    assert rare.npv_at_prevalence.value == pytest.approx(45 / 46)
    assert (rare.lr_positive.value, rare.lr_negative.value, rare.youden.value) == (8, 2 / 9, 0.7)


def test_a_cost_may_be_a_column():
    amounts = [100, 70, 999, 3]
    result = metrics_core.binary([1, 1, 0, 0], [0.9, 0.2, 0.8, 0.1], cost_fn=amounts, cost_fp=5)
    assert result.cost.value == 75


def test_one_cost_alone_asks_for_the_other():
    assert "cost_fp" in grouped(cost_fn=3).cost.reason
    with pytest.raises(metrics_core.InputError, match="cost_fp"):
        grouped(cost_fn=3, choose="cost")


@pytest.mark.parametrize(
    "options",
    [{"cost_fn": -1}, {"prevalence": 1}, {"min_recall": 80}, {"capacity": -1}, {"choose": "auc"}],
)
def test_a_setting_out_of_range_is_refused_by_name(options):
    with pytest.raises(metrics_core.InputError, match=next(iter(options))):
        grouped(**options)


def test_validation_rows_are_seen_at_the_same_threshold():
    scores = [0.9, 0.7, 0.6, 0.2, 0.8, 0.75, 0.4, 0.1]
    split = ["val"] * 4 + ["test"] * 4
    result = metrics_core.binary([1, 1, 0, 0, 1, 0, 1, 0], scores, split=split, choose="f1")
    assert (result.threshold, result.f1.value, result.validation.f1.value) == (0.7, 0.5, 1)
    assert result.rule()["choice"]["chosen_on"] == "validation"
    assert result.at(0.3).rule()["choice"] is None


def test_flagging_nothing_holds_on_test_rows_that_score_higher():
    split = ["val", "val", "test", "test"]
    result = metrics_core.binary(
        [0, 1, 1, 0], [0.6, 0.2, 9, 8], split=split, cost_fn=1, cost_fp=5, choose="cost"
    )
    assert (result.threshold, result.alerts.value, result.validation.alerts.value) == (None, 0, 0)
    assert result.rule()["flag_if"] == "false"
    assert result.validation.table() == result.table()


def test_the_rule_keeps_every_digit_and_its_direction():
    result = metrics_core.binary([1, 0], [0.1 + 0.2, 0.9], lower_is_positive=True, choose="f1")
    assert result.rule()["flag_if"] == "score <= 0.30000000000000004"


def test_flagging_nothing_is_null_in_json_and_named_in_text(command):
    options = ("--choose", "cost", "--cost-fn", "1", "--cost-fp", "100")
    document = json.loads(command("--json", *options)[1])
    assert (document["threshold"], document["metrics"]["cost"]["value"]) == (None, 50)
    assert "flag nothing" in command(*options)[1]


def test_limits_that_nothing_meets_exit_2_and_say_how_near_each_comes(command):
    status, out, err = command("--choose", "precision", "--min-recall", "0.9", "--capacity", "130")
    assert (status, out) == (2, "")
    assert "capacity 130: with any other limits kept, the nearest is 348" in err
    assert "recall at least 0.9: with any other limits kept, the nearest is 0.8" in err


def test_the_command_writes_the_table_that_python_gives(command, tmp_path):
    path = tmp_path / "all.csv"
    assert command("--cost-fn", "100", "--cost-fp", "5", "--table", str(path))[0] == 0
    assert path.read_text() == grouped(cost_fn=100, cost_fp=5).table_csv()
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [row["threshold"] for row in rows] == ["", "0.9", "0.6", "0.3", "0.1"]
    assert [float(row["cost"]) for row in rows] == [5000, 3025, 1450, 1700, 4750]


def test_the_table_never_overwrites_the_input(command):
    before = command.path.read_text()
    assert command("--table", str(command.path))[0] == 2
    assert command.path.read_text() == before
