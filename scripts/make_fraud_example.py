"""Writes the simulated card payments, with amounts and a split. Needs the `bench` extra."""

import math
import random

from scripts.example_files import write_example

PAYMENTS = 2400
FRAUD_RATE = 0.05
# How far apart the classes' evidence lies, in standard deviations.
SEPARATION = 2.0


def card_fraud() -> None:
    draw = random.Random(3)
    frauds = [int(draw.random() < FRAUD_RATE) for _ in range(PAYMENTS)]
    evidence = [draw.gauss(SEPARATION * fraud, 1) for fraud in frauds]
    # Bayes' rule for two normal curves, so the scores are calibrated probabilities.
    prior = math.log(FRAUD_RATE / (1 - FRAUD_RATE))
    log_odds = [prior + SEPARATION * (seen - SEPARATION / 2) for seen in evidence]
    write_example(
        "binary/card_fraud",
        fraud=frauds,
        score=[1 / (1 + math.exp(-odds)) for odds in log_odds],
        amount=[f"{draw.lognormvariate(4.6 if fraud else 3.6, 0.8):.2f}" for fraud in frauds],
        split=["validation", "test"] * (PAYMENTS // 2),
    )


if __name__ == "__main__":
    card_fraud()
