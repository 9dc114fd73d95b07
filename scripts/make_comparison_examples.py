"""Writes each calculator's simulated example of two models and a group. Needs the `bench` extra."""

import math
import random

from scripts.example_files import write_example


def two_tests() -> None:
    """The new test sees more than the old one, except at the clinic."""
    draw = random.Random(4)
    sites = draw.choices(["city hospital", "county hospital", "clinic"], [5, 3, 2], k=400)
    ill = [int(draw.random() < 0.3) for _ in sites]
    shared = [draw.gauss(0, 0.7) for _ in sites]

    def risks(separation: float, at_the_clinic: float) -> list[float]:
        gaps = (at_the_clinic if site == "clinic" else separation for site in sites)
        log_odds = (
            math.log(0.3 / 0.7) + separation * (gap * (case - 0.5) + noise + draw.gauss(0, 0.7))
            for gap, case, noise in zip(gaps, ill, shared, strict=True)
        )
        return [1 / (1 + math.exp(-odds)) for odds in log_odds]

    new, old = risks(1.7, 0.8), risks(1.0, 1.0)
    write_example("binary/two_models", ill=ill, new_test=new, old_test=old, site=sites)


def two_routers() -> None:
    """Support tickets, each sent to a team by a model and by keywords."""
    draw = random.Random(2)
    teams = ["billing", "delivery", "returns", "account"]
    channels = draw.choices(["email", "chat", "phone"], [4, 4, 2], k=300)
    truth = draw.choices(teams, [4, 3, 2, 1], k=len(channels))

    def routed(knows: float) -> list[str]:
        return [
            team if draw.random() < knows - 0.2 * (channel == "phone") else draw.choice(teams)
            for team, channel in zip(truth, channels, strict=True)
        ]

    model, keywords = routed(0.82), routed(0.66)
    write_example(
        "multiclass/two_models", team=truth, model=model, keywords=keywords, channel=channels
    )


def two_forecasts() -> None:
    """Twenty weeks of daily sales, in time order. The old forecast ignores the weekend."""
    draw = random.Random(5)
    days = range(140)
    weekend = [day % 7 > 4 for day in days]
    trend = [200 + day / 2 for day in days]
    expected = [level + (45 if off else -18) for level, off in zip(trend, weekend, strict=True)]
    write_example(
        "regression/two_models",
        sales=[round(draw.gauss(level, 18)) for level in expected],
        new_forecast=[round(draw.gauss(level, 6)) for level in expected],
        old_forecast=[round(draw.gauss(level, 6)) for level in trend],
        day_type=["weekend" if off else "weekday" for off in weekend],
    )


def two_rankers() -> None:
    """The new ranker gains most on questions."""
    draw = random.Random(6)
    queries = [query for query in range(1, 41) for _ in range(12)]
    kinds = ["question" if query % 2 else "keywords" for query in queries]
    grades = draw.choices(range(4), [10, 3, 2, 1], k=len(queries))
    write_example(
        "ranking/two_models",
        query=[f"q{query:02}" for query in queries],
        relevance=grades,
        new_ranker=[draw.gauss(grade, 1.2) for grade in grades],
        old_ranker=[
            draw.gauss(grade, 2.6 if kind == "question" else 1.3)
            for grade, kind in zip(grades, kinds, strict=True)
        ],
        query_type=kinds,
    )


if __name__ == "__main__":
    two_tests()
    two_routers()
    two_forecasts()
    two_rankers()
