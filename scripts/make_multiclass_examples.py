"""Writes the multiclass examples that come from a model or a simulation. Needs `bench`."""

import random
from collections import Counter

from sklearn.datasets import load_digits, load_wine
from sklearn.linear_model import LogisticRegression

from scripts.example_files import held_out_probabilities, write_example

# Two measurements only, alcohol and malic acid: on all thirteen there is hardly a mistake.
WINE_FEATURES = [0, 1]
# Strong regularisation, for the same reason.
DIGITS_C = 0.003


def wine() -> None:
    features, cultivars = load_wine(return_X_y=True)
    chances = held_out_probabilities(LogisticRegression(), features[:, WINE_FEATURES], cultivars)
    columns = {f"p_{name}": chances[:, index] for index, name in enumerate("ABC")}
    write_example("multiclass/wine", truth=["ABC"[index] for index in cultivars], **columns)


def digits() -> None:
    pixels, truth = load_digits(return_X_y=True)
    chances = held_out_probabilities(LogisticRegression(C=DIGITS_C), pixels, truth)
    # Every third row is enough to show the model, in a file small enough to edit in the page.
    truth, chances = truth[::3], chances[::3]
    columns = {f"p_{digit}": chances[:, digit] for digit in range(10)}
    write_example("multiclass/digits", truth=truth, predicted=chances.argmax(axis=1), **columns)


def counted() -> None:
    """Thirty classes of falling size, each mostly mistaken for its neighbours."""
    draw = random.Random(1)
    sizes = [1 / (rank + 5) for rank in range(30)]
    pairs: Counter[tuple[int, int]] = Counter()
    for truth in draw.choices(range(30), sizes, k=6000):
        slip = round(draw.gauss(0, 0.35 + truth / 60)) if draw.random() < 0.98 else 11
        pairs[truth + 1, (truth + slip) % 30 + 1] += 1
    truths, predictions, counts = zip(*sorted((*pair, n) for pair, n in pairs.items()), strict=True)
    write_example("multiclass/counted", truth=truths, predicted=predictions, count=counts)


if __name__ == "__main__":
    wine()
    digits()
    counted()
