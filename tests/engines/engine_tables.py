"""A table with every kind of column and of gap, and the comparison of two results."""

import random
from datetime import datetime, timedelta

import pytest

COSTS = {"cost_fn": "amount", "cost_fp": "fee", "cost_alert": 0.5, "amount": "amount"}
# A working shows the counts as weights.
_PROSE = ("notes", "engine", "formula", "steps", "text")
EVERYTHING = {"weights": "w", "count": "n", "group": "site", "split": "part", **COSTS}
EVERYTHING |= {"choose": "cost", "time": "when", "every": "week", "skip_invalid": True}


def columns(rows=600, decimals=1):
    draw, made = random.Random(0), []
    for _ in range(rows):
        score, kind = draw.random(), draw.choice("abc")
        chance = round(draw.random() * 0.6 + 0.3 * (kind == "a"), decimals)
        row = {
            "label": int(draw.random() < score),
            "score": round(score, decimals),
            "rival": round((score + draw.random()) / 2, decimals),
            "w": draw.choice([0.0, 0.5, 1.0, 2.25, 1.0, -1.0]),
            "n": draw.choice([0, 1, 1, 2, 7]),
            "site": draw.choice(["north", "南"]),
            "part": draw.choice(["validation", "test"]),
            "when": datetime(2026, 6, 1) + timedelta(minutes=draw.randrange(20_000)),
            "amount": draw.choice([0.0, 10.0, 250.5]),
            "fee": draw.choice([1, 2]),
            "truth": kind,
            "guess": draw.choice([kind, kind, "a", "b"]),
            "a": chance,
            "b": round((1 - chance) * 0.7, decimals),
            "c": round((1 - chance) * 0.3, decimals),
        }
        if draw.random() < 0.2:
            row[draw.choice(list(row))] = None
        if draw.random() < 0.02:
            row["score"] = draw.choice([float("nan"), float("inf")])
        made.append(row)
    return {name: [row[name] for row in made] for name in made[0]}


def figures(document, path=""):
    """Every value of a result's JSON by its path, without the prose."""
    if not isinstance(document, dict | list):
        return {path: document}
    items = document.items() if isinstance(document, dict) else enumerate(document)
    kept = (item for item in items if item[0] not in _PROSE)
    return {k: v for key, value in kept for k, v in figures(value, f"{path}/{key}").items()}


def assert_same(counted, full):
    assert counted["engine"]["lines"] > 0
    expected = {
        path: pytest.approx(value, rel=1e-9, abs=1e-12) if isinstance(value, float) else value
        for path, value in figures(full).items()
    }
    assert figures(counted) == expected
