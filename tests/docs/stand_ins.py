"""The data that the docs' examples leave to the reader: tables for commands, and variables.

A command's table is made from the command itself, with a suitable column under each name that its
options give, so a new example needs nothing here. A file with a shape of its own goes in `files/`.
"""

import csv
import datetime
import random
from pathlib import Path

import pandas

import metrics_core
from metrics_core.metrics.binary import confusion

ROWS = 120
_ROOT = Path(__file__).parents[2]
_CLASSES = ("cat", "dog", "fox")
_TRUTH = {
    "binary": lambda row: row % 3 // 2,
    "ranking": lambda row: row % 3 // 2,
    "multiclass": lambda row: _CLASSES[row % 3],
    "multilabel": lambda row: "|".join(_CLASSES[row % 3 :][:2]),
    "regression": lambda row: 20 + row % 17,
}
_BY_ROLE = {
    "split": lambda row: ("validation", "test")[row % 2],
    "group": lambda row: ("north", "south")[row // 3 % 2],
    "query": lambda row: f"u{row // 12}",
    "unit": lambda row: row // 12,
    "fold": lambda row: row % 5,
    "id": lambda row: row,
    "time": lambda row: datetime.date(2026, 1, 1) + datetime.timedelta(3 * row),
    "total_relevant": lambda row: 5,
    **dict.fromkeys(("weight", "count"), lambda row: 1 + row % 4),
    **dict.fromkeys(("amount", "cost_fn", "cost_fp", "cost_alert"), lambda row: 10 + row % 7),
}


def column(calculator, role, name="", classes=None):
    draw = random.Random(name)
    truth_of = (lambda row: classes[row % len(classes)]) if classes else _TRUTH[calculator]
    if role in _BY_ROLE:
        return list(map(_BY_ROLE[role], range(ROWS)))
    truth = list(map(truth_of, range(ROWS)))
    if role == "label":
        return truth
    if calculator == "regression":
        return [round(value + draw.gauss(0, 2), 1) for value in truth]
    if role == "predicted":
        return [value if draw.random() < 0.8 else draw.choice(truth) for value in truth]
    return [round(0.3 * value + draw.uniform(0.01, 0.69), 3) for value in truth]


def write_table(path, calculator, options):
    """Writes the table that a command's parsed `options` describe."""
    given = {name: value for name, value in vars(options).items() if value}
    output = "score" if calculator in ("binary", "ranking") else "predicted"
    roles = {"label": "label"} | ({} if "predicted" in given else {output: output})
    roles |= {
        r: given[r] for r in (*roles, "predicted", "baseline_column", *_BY_ROLE) if r in given
    }
    classes = given["order"].split(",") if "order" in given else None
    table = {
        name: column(calculator, role, name, classes)
        for role, names in roles.items()
        for name in ([names] if isinstance(names, str) else names)
        if not name[0].isdigit()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        pandas.DataFrame(table).to_parquet(path)
    else:
        pandas.DataFrame(table).to_csv(path, index=False)


def variables():
    """What a Python example may use without defining it."""
    with (_ROOT / "site/examples/binary/card_fraud.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return {
        **{"metrics_core": metrics_core, "pandas": pandas},
        **dict(zip(header, zip(*rows, strict=True), strict=True)),
        **dict.fromkeys(("y", "labels", "ill", "grades"), column("binary", "label")),
        **{name: column("binary", "score", name) for name in ("p", "q", "scores", "crp", "pct")},
        # The guide to adding a metric writes in this module.
        **{name: getattr(confusion, name) for name in ("Metric", "FN", "CLEARED", "WILSON")},
        "site": column("binary", "group"),
        "users": column("ranking", "query"),
    }
