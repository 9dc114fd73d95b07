"""Writes the simulated card payments, with amounts, dates and a split. Needs the `bench` extra."""

import math
import random
from collections.abc import Sequence
from datetime import date, timedelta

from scripts.example_files import write_example

PAYMENTS = 2400
FRAUD_RATE = 0.05
# How far apart the classes' evidence lies, in standard deviations.
SEPARATION = 2.0
# The table begins on a Wednesday, so its first week is incomplete.
FIRST_DAY = {"validation": date(2026, 6, 3), "test": date(2026, 6, 29)}
DAYS = {"validation": 26, "test": 28}


def card_fraud() -> None:
    draw = random.Random(3)
    frauds = [int(draw.random() < FRAUD_RATE) for _ in range(PAYMENTS)]
    evidence = [draw.gauss(SEPARATION * fraud, 1) for fraud in frauds]
    # Bayes' rule for two normal curves, so the scores are calibrated probabilities.
    prior = math.log(FRAUD_RATE / (1 - FRAUD_RATE))
    log_odds = [prior + SEPARATION * (seen - SEPARATION / 2) for seen in evidence]
    amounts = [f"{draw.lognormvariate(4.6 if fraud else 3.6, 0.8):.2f}" for fraud in frauds]
    parts = ["validation", "test"] * (PAYMENTS // 2)
    days = [FIRST_DAY[part] + timedelta(draw.randrange(DAYS[part])) for part in parts]
    columns: dict[str, Sequence[object]] = {
        "fraud": frauds,
        "score": [1 / (1 + math.exp(-odds)) for odds in log_odds],
        "amount": amounts,
        "date": days,
        "split": parts,
    }
    order = sorted(range(PAYMENTS), key=days.__getitem__)
    write_example(
        "binary/card_fraud", **{name: [own[row] for row in order] for name, own in columns.items()}
    )


if __name__ == "__main__":
    card_fraud()
