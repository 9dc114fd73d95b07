"""Small seeded tables for the tests of the evidence, and a short way to summarise them."""

from itertools import compress
from random import Random

from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS

# Two models of each calculator, among the columns of `mixed`.
MODELS = {
    "binary": {"label": "y", "score": ["a", "b"]},
    "regression": {"label": "truth", "predicted": ["new", "old"]},
    "multiclass": {"label": "kind", "predicted": ["said", "guess"]},
    "ranking": {"label": "y", "score": ["a", "b"], "query": "shop", "k": 2},
}
LABELS = ("bug", "docs", "ui")
QUICK = {"intervals": True, "resamples": 30}


def study(source, **settings):
    raw = {
        name: tuple(map(str, value))
        if isinstance(value, list | tuple)
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
        for name, value in settings.items()
    }
    return Study(Dataset(source), raw)


def summary(name, source, **settings):
    task = TASKS[name]()
    return task.summarise(study(source, **settings, **task.fixed))


def values(found):
    return {result.metric.key: result.value for result in found.results}


def note_keys(found):
    return [note.key for note in found.notes]


def mixed(rows, seed=1, decimals=2):
    """Columns for every calculator."""
    draw = Random(seed).random

    def column(make):
        return [make(row) for row in range(rows)]

    y = column(lambda _: int(draw() < 0.4))
    truth = column(lambda _: round(10 * draw()))
    kind = column(lambda _: "xyz"[int(3 * draw())])
    return {
        "y": y,
        "a": column(lambda row: round((draw() + 0.4 * y[row]) / 1.4, decimals)),
        "b": column(lambda row: round((draw() + 0.1 * y[row]) / 1.1, decimals)),
        "truth": truth,
        "new": column(lambda row: round(truth[row] + 2 * draw() - 1, 1)),
        "old": column(lambda row: round(truth[row] + 4 * draw() - 1, 1)),
        "kind": kind,
        "said": column(lambda row: kind[row] if draw() < 0.6 else "xyz"[int(3 * draw())]),
        "guess": column(lambda row: kind[row] if draw() < 0.3 else "xyz"[int(3 * draw())]),
        **{name: column(lambda _: round(draw(), 2)) for name in ("p_x", "p_y", "p_z")},
        "w": column(lambda _: round(0.5 + 2 * draw(), 2)),
        "n": column(lambda _: 1 + int(3 * draw())),
        "shop": column(lambda row: f"s{row // 3}"),
        "site": column(lambda row: "north" if row % 3 else "south"),
        "amount": column(lambda _: round(100 * draw())),
    }


def tagged(rows, seed=1, decimals=2):
    """The columns of `mixed`, with sets of labels, two models' sets, and a score for each label."""
    draw = Random(seed + 1).random
    truth = [[label for label in LABELS if draw() < 0.45] for _ in range(rows)]

    def model(right):
        return [
            "|".join(label for label in LABELS if (label in true) == (draw() < right))
            for true in truth
        ]

    sets = {"tags": list(map("|".join, truth)), "tagged": model(0.8), "keywords": model(0.7)}
    scores = {
        f"s_{label}": [round((draw() + 0.4 * (label in true)) / 1.4, decimals) for true in truth]
        for label in LABELS
    }
    return mixed(rows, seed, decimals) | sets | scores


def repeated(columns, times):
    return {
        name: [cell for cell, count in zip(cells, times, strict=True) for _ in range(count)]
        for name, cells in columns.items()
    }


def only(columns, wanted):
    return {name: list(compress(cells, wanted)) for name, cells in columns.items()}
