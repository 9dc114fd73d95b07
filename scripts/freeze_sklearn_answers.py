"""Writes what scikit-learn answers on a spread of small tables. Needs the `bench` extra.

tests/tasks/test_other_tools_sklearn.py holds "Why is my number different?" to these answers.
"""

import json
import math
import random
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from sklearn import metrics

OUT = Path(__file__).parents[1] / "tests" / "tasks" / "sklearn_answers.json"
CLASSES = ("a", "b", "c")

Case = dict[str, Any]
Weights = Sequence[float] | None


def case(calculator: str, answers: dict[str, float], weights: Weights, **columns: Any) -> Case:
    if weights:
        columns["weight"] = weights
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return {
        "calculator": calculator,
        "text": "\n".join(",".join(map(str, row)) for row in rows),
        "settings": {"weight": "weight"} if weights else {},
        "answers": {key: None if math.isnan(x) else float(x) for key, x in answers.items()},
    }


def binary(truth: list[int], scores: list[float], weights: Weights = None) -> Case:
    flagged = truth, [int(score >= 0.5) for score in scores]
    given = {"sample_weight": weights}
    answers = {
        "accuracy": metrics.accuracy_score(*flagged, **given),
        "precision": metrics.precision_score(*flagged, **given),
        "recall": metrics.recall_score(*flagged, **given),
        "specificity": metrics.recall_score(*flagged, pos_label=0, **given),
        "npv": metrics.precision_score(*flagged, pos_label=0, **given),
        "f1": metrics.f1_score(*flagged, **given),
        "fbeta": metrics.fbeta_score(*flagged, beta=2, **given),
        "balanced_accuracy": metrics.balanced_accuracy_score(*flagged, **given),
        "mcc": metrics.matthews_corrcoef(*flagged, **given),
        "auc": metrics.roc_auc_score(truth, scores, **given),
        "ap": metrics.average_precision_score(truth, scores, **given),
        "log_loss": metrics.log_loss(truth, scores, labels=[0, 1], **given),
        "float32": metrics.log_loss(truth, np.array(scores, np.float32), labels=[0, 1], **given),
    }
    if any(truth):
        precision, recall, _ = metrics.precision_recall_curve(truth, scores, **given)
        answers["trapezoids"] = metrics.auc(recall, precision)
    return case("binary", answers, weights, label=truth, score=scores)


def multiclass(truth: str, chances: list[list[float]], weights: Weights = None) -> Case:
    predicted = [CLASSES[row.index(max(row))] for row in chances]
    pair, given = (list(truth), predicted), {"sample_weight": weights}
    answers = {
        "mcc": metrics.matthews_corrcoef(*pair, **given),
        "log_loss": metrics.log_loss(list(truth), chances, labels=CLASSES, **given),
        "float32": metrics.log_loss(
            list(truth), np.array(chances, np.float32), labels=CLASSES, **given
        ),
    }
    for key in ("precision", "recall", "f1"):
        score = getattr(metrics, f"{key}_score")
        for way in ("macro", "weighted"):
            answers[f"{way}_{key}"] = score(*pair, average=way, **given)
        each = zip(sorted({*truth, *predicted}), score(*pair, average=None, **given), strict=True)
        answers |= {f"{key} {name}": value for name, value in each}
    columns = {name: [row[i] for row in chances] for i, name in enumerate(CLASSES)}
    made = case("multiclass", answers, weights, label=truth, **columns)
    made["settings"]["probability"] = CLASSES
    return made


def regression(truth: list[float], predicted: list[float], weights: Weights = None) -> Case:
    mape = metrics.mean_absolute_percentage_error(truth, predicted, sample_weight=weights)
    answers = {"mape": mape, "r2": metrics.r2_score(truth, predicted, sample_weight=weights)}
    return case("regression", answers, weights, actual=truth, predicted=predicted)


def ranking(grades: list[list[int]], scores: list[list[int]], k: int) -> Case:
    answers = {"ndcg_at_k": metrics.ndcg_score(grades, scores, k=k)}
    queries = [f"q{number}" for number, row in enumerate(grades) for _ in row]
    columns = {"query": queries, "relevance": [*chain(*grades)], "score": [*chain(*scores)]}
    return case("ranking", answers, None, **columns) | {"settings": {"k": str(k)}}


def cases() -> Iterator[Case]:
    yield binary([1, 0, 1, 0], [0.4, 0.3, 0.2, 0.1])  # Nothing flagged.
    yield binary([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.5])  # Everything flagged.
    yield binary([0, 0, 0], [0.1, 0.2, 0.3])
    yield binary([0, 0, 0], [0.1, 0.7, 0.3], [1, 2.5, 3])
    yield binary([1, 1, 1], [0.9, 0.6, 0.7])
    yield binary([1, 1, 1], [0.9, 0.2, 0.7])
    yield binary([1, 0, 0], [0.5, 0.5, 0.5])
    yield binary([1, 0, 1, 0], [0.0, 1.0, 0.8, 0.1])  # Certain and wrong.
    yield binary([1, 0, 1], [5e-16, 0.3, 0.8])  # Between the two floors.
    yield multiclass("abc", [[0.5, 0.25, 0.25]] * 3)
    yield multiclass("aab", [[0, 0, 1], [1, 0, 0], [0.25, 0.75, 0]], [1, 2, 0.5])
    yield regression([100, 200], [110, 180])
    yield regression([0, 0], [1, 0])
    yield regression([0, 4], [0, 5])
    yield regression([1e-20, -3], [1, -2])
    yield binary([1, 0, 1], [1e-9, 0.3, 0.8])  # Under float32's floor alone.
    yield regression([5, 5, 5], [4, 5, 7])
    yield regression([5, 5, 5], [5, 5, 5])
    yield regression([0.1, 0.1, 0.1], [0.1, 0.1, 0.1])
    yield regression([5], [4])
    yield ranking([[0, 0, 0]], [[3, 2, 1]], 2)
    yield ranking([[0, 2, 1], [0, 0, 0], [1, 0, 3]], [[3, 2, 1], [3, 2, 1], [2, 2, 1]], 2)
    draw = random.Random(0)
    for number in range(8):
        size = draw.randint(4, 14)
        weights = draw.choices([0.5, 1, 2, 3.25], k=size) if number % 2 else None
        scores = [draw.randint(0, 10) / 10 for _ in range(size)]
        yield binary(draw.choices([0, 1], k=size), scores, weights)
        if number < 4:
            kinds: list[list[float]] = [[1, 0, 0], [0.5, 0.25, 0.25], [0.625, 0.375, 0]]
            shares = draw.choices(kinds, k=size)
            chances = [draw.sample(row, 3) for row in shares]
            yield multiclass("".join(draw.choices(CLASSES, k=size)), chances, weights)
            yield regression(draw.choices([-2, 0, 1.5, 7, 40], k=size), scores, weights)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # Most of these cases are the ones it warns about.
    lines = ",\n".join(map(json.dumps, cases()))
    OUT.write_text(f'{{"version": "{sklearn.__version__}", "cases": [\n{lines}\n]}}\n', "utf-8")
