"""How often the 95% intervals hold the true value, in a seeded simulation.

    python -m scripts.interval_coverage

A row has a signal x and a noise e, both standard normal. It is positive if x + e > 0.6, and its
score is the true probability of that given x. For MAE the truth is x + e and the prediction x.
In the clustered design, rows of one unit share half of the variance of both x and e. That leaves
every metric's true value as it is, so it is found once, by integrating over x.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import NormalDist

from metrics_core.inference.models import results_of
from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS

CUT, UNITS, ROWS_PER_UNIT = 0.6, 100, 4
KEYS = {"binary": ("recall", "f1", "auc", "ap", "brier"), "regression": ("mae",)}
NORMAL = NormalDist()
# Coverage further from 95% than this many standard errors fails the run.
TOLERANCE = 3


def true_values(grid: int = 200_000) -> dict[str, float]:
    """From the highest score down, over equally likely values of x."""
    scores = [NORMAL.cdf(NORMAL.inv_cdf(1 - (i + 0.5) / grid) - CUT) for i in range(grid)]
    positives, found, pairs, precisions = math.fsum(scores), 0.0, 0.0, 0.0
    for flagged, p in enumerate(scores, 1):
        pairs += (1 - p) * (found + p / 2)
        found += p
        precisions += p * found / flagged
    flagged_scores = [p for p in scores if p >= 0.5]
    tp = math.fsum(flagged_scores)
    return {
        "recall": tp / positives,
        "f1": 2 * tp / (len(flagged_scores) + positives),
        "auc": pairs / (positives * (grid - positives)),
        "ap": precisions / positives,
        "brier": math.fsum(p * (1 - p) for p in scores) / grid,
        "mae": math.sqrt(2 / math.pi),
    }


def normals(random: Random, shared: float) -> Iterator[float]:
    def normal() -> float:
        return NORMAL.inv_cdf(random.random())

    for _ in range(UNITS):
        common = math.sqrt(shared) * normal()
        yield from (common + math.sqrt(1 - shared) * normal() for _ in range(ROWS_PER_UNIT))


def table(random: Random, shared: float) -> Dataset:
    signal = list(normals(random, shared))
    truth = [x + e for x, e in zip(signal, normals(random, shared), strict=True)]
    return Dataset(
        {
            "positive": [int(value > CUT) for value in truth],
            "score": [NORMAL.cdf(x - CUT) for x in signal],
            "truth": truth,
            "signal": signal,
            "unit": [row // ROWS_PER_UNIT for row in range(len(signal))],
        }
    )


def intervals(
    data: Dataset, keys: dict[str, tuple[str, ...]], **settings: str
) -> Iterator[tuple[str, tuple[float, float]]]:
    roles = {
        "binary": {"label": "positive", "score": "score"},
        "regression": {"label": "truth", "predicted": "signal"},
    }
    for task, wanted in keys.items():
        summary = results_of(Study(data, roles[task] | settings), TASKS[task]().evaluator(), wanted)
        for key, interval in summary.intervals.items():
            assert interval.bounds is not None
            yield key, interval.bounds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=600)
    parser.add_argument("--resamples", default="500")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random, truths = Random(options.seed), true_values()
    designs = ("Independent rows", "Clustered, units resampled", "Clustered, units ignored")
    covered: Counter[tuple[str, str]] = Counter()
    for trial in range(options.trials):
        drawing = {"resamples": options.resamples, "seed": str(trial)}
        independent, clustered = table(random, 0), table(random, 0.5)
        runs = (
            intervals(independent, KEYS, **drawing),
            intervals(clustered, KEYS, **drawing, unit="unit"),
            intervals(clustered, {"binary": ("recall", "auc")}),
        )
        for design, run in zip(designs, runs, strict=True):
            for key, (low, high) in run:
                covered[design, key] += low <= truths[key] <= high
    shares = {place: count / options.trials for place, count in covered.items()}
    print("| Data |", " | ".join(truths), "|\n|---" + "|---" * len(truths) + "|")
    for design in designs:
        cells = (f"{shares[design, key]:.1%}" if (design, key) in shares else "" for key in truths)
        print(f"| {design} |", " | ".join(cells), "|")
    error = math.sqrt(0.95 * 0.05 / options.trials)
    print(f"\nThe standard error of each share is about {error:.1%}.")
    judged = (share for (design, _), share in shares.items() if design != designs[-1])
    return int(any(abs(share - 0.95) > TOLERANCE * error for share in judged))


if __name__ == "__main__":
    raise SystemExit(main())
