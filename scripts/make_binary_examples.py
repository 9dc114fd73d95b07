"""Writes the binary examples that come from a model or a simulation. Needs the `bench` extra."""

import random

from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from scripts.example_files import held_out_probabilities, write_example

# Two measurements only, mean texture and mean concavity: on all thirty the curves hug the corner.
TUMOUR_FEATURES = [1, 6]


def breast_cancer() -> None:
    features, benign = load_breast_cancer(return_X_y=True)
    features = features[:, TUMOUR_FEATURES]
    write_example(
        "binary/breast_cancer",
        diagnosis=["benign" if label else "malignant" for label in benign],
        logistic=held_out_probabilities(LogisticRegression(), features, benign)[:, 0],
        naive_bayes=held_out_probabilities(GaussianNB(), features, benign)[:, 0],
    )


def digit_eight() -> None:
    pixels, digits = load_digits(return_X_y=True)
    is_eight = (digits == 8).astype(int)
    scores = held_out_probabilities(LogisticRegression(max_iter=1000), pixels, is_eight)[:, 1]
    write_example("binary/digit_eight", label=is_eight, score=scores)


def rare_positives() -> None:
    draw = random.Random(1)
    labels = [1] * 20 + [0] * 980
    draw.shuffle(labels)
    scores = [draw.betavariate(4, 3) if label else draw.betavariate(1.5, 6) for label in labels]
    write_example("binary/rare_positives", label=labels, score=scores)


if __name__ == "__main__":
    breast_cancer()
    digit_eight()
    rare_positives()
