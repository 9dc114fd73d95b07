"""How often the 95% intervals hold the true value, in a seeded simulation.

    python -m scripts.interval_coverage

Each design has a population of 24,000 rows, whose own metrics are the true values. A trial draws a
small table from it with replacement, by rows or by whole units.

A row has a signal x and a noise e, both standard normal, and the rows of one unit share half the
variance of each. The row is positive if x + e passes a cut, and the first model's score is the true
probability of that. The second model sees x through more noise. The classes, the numbers to
predict, the sets of labels and the relevance of ranked items come from x and e too. Weights and
amounts are lognormal.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import count, islice
from random import Random
from statistics import NormalDist
from typing import NamedTuple
from unittest.mock import patch

from metrics_core.inference import plans
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.findings import Interval
from metrics_core.inference.models import results_of
from metrics_core.study import Dataset, Study
from metrics_core.study.settings import Raw
from metrics_core.tasks import TASKS

UNITS, ROWS_PER_UNIT = 6000, 4
NORMAL = NormalDist()
# More misses than this, with no warning beside them, fail the run. Two standard errors are allowed.
MOST_SILENT_MISSES = 0.1
Row = dict[str, float | str]
Settings = dict[str, Raw]
# A task, a metric, and whether it is the paired difference.
Figure = tuple[str, str, bool]

SETTINGS: dict[str, Settings] = {
    "binary": {
        "label": "y",
        "cost_fn": "5",
        "cost_fp": "1",
        "prevalence": "0.1",
        "partial_fpr": "0.2",
    },
    "multiclass": {"label": "class", "probability": ("p_0", "p_1", "p_2")},
    "regression": {"label": "truth", "tolerance": "1.5", "scale": "2"},
    "ranking": {"label": "y", "query": "unit", "k": "2"},
    "multilabel": {"label": "labels"},
}
MONEY: Settings = {
    **{"cost_fn": "amount", "amount": "amount", "cost_fp": "0", "cost_alert": "10"},
    "current_threshold": "0.7",
}
MODELS = {
    "binary": ("score", ("a", "b")),
    "multiclass": ("predicted", ("class_a", "class_b")),
    "regression": ("predicted", ("number_a", "number_b")),
    "ranking": ("score", ("a", "b")),
    "multilabel": ("predicted", ("labels_a", "labels_b")),
}
OF_ROWS = ("binary", "multiclass", "regression")


class Design(NamedTuple):
    """`kind` is how rows are drawn or weighted: "rows", "weights", "counts" or "units"."""

    name: str
    rows: int
    tasks: Sequence[str] = OF_ROWS
    kind: str = "rows"
    cut: float = 0.6
    threshold: float = 0.5
    paired: bool = False
    linearised: bool = False
    settings: Mapping[str, Raw] = {}


DESIGNS = (
    Design("Plain", 160, (*OF_ROWS, "ranking"), paired=True),
    Design("Rare", 240, ("binary", "multiclass"), cut=2.3, threshold=0.2),
    Design("Specific", 160, ("binary",), threshold=0.75),
    Design("Weights", 160, kind="weights"),
    Design("Counts", 400, ("binary",), "counts"),
    Design("Units", 160, kind="units"),
    Design("L plain", 500, (*OF_ROWS, "ranking"), threshold=0.4, paired=True, linearised=True),
    Design("L weights", 500, kind="weights", threshold=0.4, linearised=True),
    Design("L units", 600, kind="units", threshold=0.4, linearised=True),
    Design("L 30 cell", 360, ("binary",), threshold=0.42, linearised=True),
    Design("L 30 class", 720, ("binary",), cut=2.3, threshold=0.2, linearised=True),
    Design("L 30 units", 120, ("multiclass", "regression", "ranking"), "units", linearised=True),
    Design("Money", 240, ("binary",), threshold=0.3, settings=MONEY),
    Design("L money", 1000, ("binary",), threshold=0.3, linearised=True, settings=MONEY),
    Design("Sets", 160, ("multilabel",), paired=True),
    Design("L sets", 500, ("multilabel",), paired=True, linearised=True),
)


def population(design: Design, random: Random) -> list[Row]:
    def normal() -> float:
        return NORMAL.inv_cdf(random.random())

    rows = []
    for _ in range(UNITS):
        shared = normal(), normal()
        for _ in range(ROWS_PER_UNIT):
            x, e = ((common + normal()) / math.sqrt(2) for common in shared)
            x = round(x * 2) / 2 if design.kind == "counts" else x
            rows.append(row_of(design.cut, x, 0.8 * x + 0.6 * normal(), e))
            spread = normal()
            rows[-1] |= {"weight": math.exp(0.7 * spread), "amount": round(math.exp(4 + spread), 2)}
    return rows


def row_of(cut: float, x: float, blurred: float, e: float) -> Row:
    def class_of(value: float) -> int:
        return (value > -0.2) + (value > cut + 0.2)

    def labels_of(*signals: float) -> str:
        return "|".join(name for name, value in zip("abc", signals, strict=True) if value > 0)

    low, high = NORMAL.cdf(-0.2 - x), NORMAL.cdf(x - cut - 0.2)
    return {
        **{"y": int(x + e > cut), "a": NORMAL.cdf(x - cut), "b": NORMAL.cdf(blurred - cut)},
        **{"class": class_of(x + e), "class_a": class_of(x), "class_b": class_of(blurred)},
        **{"p_0": low, "p_1": max(1 - low - high, 0), "p_2": high},
        **{"truth": 10 + x + e, "number_a": 10 + x, "number_b": 10 + blurred},
        "labels": labels_of(x + e, e - x, x - e / 2 - cut),
        "labels_a": labels_of(x, 0.3 - x, x - cut),
        "labels_b": labels_of(blurred, 0.3 - blurred, blurred - cut),
    }


def drawn(rows: Sequence[Row], size: int, by_unit: bool, random: Random) -> list[Row]:
    run = ROWS_PER_UNIT if by_unit else 1
    starts = (run * int(random.random() * len(rows) / run) for _ in range(size // run))
    return [row for start in starts for row in rows[start : start + run]]


def study_of(design: Design, task: str, rows: Sequence[Row], **more: Raw) -> Study:
    role, models = MODELS[task]
    settings = SETTINGS[task] | {role: models[: 1 + design.paired], **design.settings, **more}
    settings["threshold"] = str(design.threshold)
    if design.kind == "counts":
        lines = Counter((row["y"], row["a"]) for row in rows)
        rows = [{"y": y, "a": a, "count": size} for (y, a), size in lines.items()]
    if design.kind != "rows" and task != "ranking":
        column = design.kind.removesuffix("s")
        settings[column] = column
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    columns["unit"] = [line // ROWS_PER_UNIT for line in range(len(rows))]
    return Study(Dataset(columns), settings)


def true_values(design: Design, task: str, rows: Sequence[Row]) -> dict[Figure, float]:
    """The population's values. Totals, such as the cost, are scaled to the size of a table."""
    study, evaluator = study_of(design, task, rows), TASKS[task]().evaluator()
    results = results_of(study, evaluator, None, ()).results
    values = [(one.metric, False, one.number) for one in results]
    for comparison in comparisons(study, evaluator, None, False):
        values += [(one.metric, True, one.number) for one in comparison.differences.values()]
    share = design.rows / len(rows)
    return {
        (task, metric.key, paired): value * (share if metric.kind in ("count", "money") else 1)
        for metric, paired, value in values
        if value is not None
    }


def intervals(task: str, study: Study) -> Iterator[tuple[Figure, Interval | None]]:
    evaluator = TASKS[task]().evaluator()
    for key, interval in results_of(study, evaluator, None).intervals.items():
        yield (task, key, False), interval
    for comparison in comparisons(study, evaluator, None, True):
        for key, difference in comparison.differences.items():
            yield (task, key, True), difference.interval


def simulate(
    design: Design, resamples: int, seed: int, tasks: Collection[str] = SETTINGS
) -> Iterator[dict[Figure, Counter[str]]]:
    """After each trial, each figure's intervals: given, held, warned of, and missed in silence."""
    random = Random(f"{seed} {design.name}")
    rows, tallies = population(design, random), defaultdict[Figure, Counter[str]](Counter)
    truths = {task: true_values(design, task, rows) for task in design.tasks}
    for trial in count():
        for task in design.tasks:
            table = drawn(rows, design.rows, design.kind == "units" or task == "ranking", random)
            # The table is drawn even so, which keeps the other tasks' tables the same.
            if task not in tasks:
                continue
            drawing = {} if design.linearised else {"resamples": str(resamples), "seed": str(trial)}
            study = study_of(design, task, table, **drawing)
            # Where a linearised design would resample after all, that figure is left pending.
            deferring = study.dataset.deferring() if design.linearised else nullcontext()
            with patch.object(plans, "LARGE_TABLE", 0), deferring:
                given = list(intervals(task, study))
            for figure, interval in given:
                if interval and interval.bounds:
                    (low, high), warned = interval.bounds, bool(interval.warnings)
                    held = low <= truths[task][figure] <= high
                    silent = not held and not warned
                    tallies[figure].update(given=1, held=held, warned=warned, silent=silent)
        yield tallies


def print_tables(columns: Mapping[str, Mapping[tuple[str, str], Counter[str]]], least: int) -> None:
    """A table for each task. A dagger marks a figure that mostly had a warning."""

    def cell(tally: Counter[str] | None) -> str:
        if not tally or tally["given"] < least:
            return ""
        return f"{100 * tally['held'] / tally['given']:.0f}" + "†" * (
            2 * tally["warned"] >= tally["given"]
        )

    for task in SETTINGS:
        own = {name: each for name, each in columns.items() if any(t == task for t, _ in each)}
        if not own:
            continue
        print(f"\n| {task.title()} | {' | '.join(own)} |\n|---|" + "--:|" * len(own))
        for figure in dict.fromkeys(one for each in own.values() for one in each if one[0] == task):
            print(
                f"| `{figure[1]}` |",
                " | ".join(cell(each.get(figure)) for each in own.values()),
                "|",
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--linearised-trials", type=int, default=600)
    parser.add_argument("--resamples", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tasks", nargs="+", default=list(SETTINGS), help="only these calculators")
    parser.add_argument("--designs", nargs="+", help="only the designs with these names")
    options = parser.parse_args()
    columns: dict[str, dict[tuple[str, str], Counter[str]]] = defaultdict(dict)
    failures = []
    for design in DESIGNS:
        trials = options.linearised_trials if design.linearised else options.trials
        is_wanted = design.name in (options.designs or [design.name])
        if not (trials and is_wanted and set(design.tasks) & set(options.tasks)):
            continue
        running = simulate(design, options.resamples, options.seed, options.tasks)
        tallies = next(islice(running, trials - 1, None))
        for (task, key, paired), tally in tallies.items():
            name = design.name + ", paired" * paired
            columns[name][task, key] = tally
            error = math.sqrt(MOST_SILENT_MISSES * (1 - MOST_SILENT_MISSES) / tally["given"])
            if tally["silent"] / tally["given"] > MOST_SILENT_MISSES + 2 * error:
                failures.append(
                    f"{name}: {task} {key} missed {tally['silent']} times with no warning"
                )
    print_tables(columns, least=max(options.trials, options.linearised_trials) // 6)
    print("", *failures, sep="\n")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main())
