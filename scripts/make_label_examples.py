"""Writes the made-up examples of sets of labels and of ordered grades. Needs the `bench` extra."""

import math
import random

from scripts.example_files import write_example

SHARES = {"billing": 0.4, "delivery": 0.35, "refund": 0.2, "urgent": 0.1}


def scores() -> None:
    """A column of truth and one of scores for each label. The rarest label is the hardest."""
    draw = random.Random(1)
    columns: dict[str, list[float]] = {}
    for label, share in SHARES.items():
        columns[f"true_{label}"] = [int(draw.random() < share) for _ in range(200)]
    for (label, share), gap in zip(SHARES.items(), (2.6, 2.2, 2.0, 1.4), strict=True):
        signals = (gap * (true - 0.5) + draw.gauss(0, 1) for true in columns[f"true_{label}"])
        odds = (share / (1 - share) * math.exp(gap * signal) for signal in signals)
        columns[f"prob_{label}"] = [round(one / (1 + one), 3) for one in odds]
    write_example("multilabel/scores", **columns)


def two_taggers() -> None:
    """Support tickets, each tagged by a model and by keywords. Phone calls are harder."""
    draw = random.Random(3)
    channels = draw.choices(["email", "chat", "phone"], [4, 4, 2], k=300)
    truth = [{label for label in SHARES if draw.random() < SHARES[label]} for _ in channels]

    def tagged(finds: float, adds: float) -> list[str]:
        return [
            "|".join(
                label
                for label in SHARES
                if draw.random() < (finds - 0.2 * (channel == "phone") if label in true else adds)
            )
            for true, channel in zip(truth, channels, strict=True)
        ]

    tags = ["|".join(sorted(true)) for true in truth]
    model, keywords = tagged(0.9, 0.04), tagged(0.75, 0.08)
    write_example(
        "multilabel/two_models", tags=tags, model=model, keywords=keywords, channel=channels
    )


def judge() -> None:
    """A model that grades answers. It is seldom far off, and a little generous."""
    draw, grades = random.Random(5), ["wrong", "weak", "fair", "good", "excellent"]
    reference = draw.choices(range(5), [2, 3, 5, 6, 4], k=120)
    judged = [min(max(round(place + draw.gauss(0.25, 0.7)), 0), 4) for place in reference]
    write_example(
        "multiclass/judge",
        reference=[grades[place] for place in reference],
        judge=[grades[place] for place in judged],
    )


if __name__ == "__main__":
    scores()
    two_taggers()
    judge()
