"""The seeded tables that the benchmarks open. Scores have all their digits and do not repeat."""

import csv
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

Maker = Callable[[int], pd.DataFrame]


def binary(rows: int, prevalence: float = 0.5) -> pd.DataFrame:
    """Balanced classes are our slowest case: the work after sorting grows with the positives."""
    draw = np.random.default_rng(0)
    label = (draw.random(rows) < prevalence).astype(int)
    return pd.DataFrame({"label": label, "score": 1 / (1 + np.exp(0.6 - draw.normal(1.2 * label)))})


def rare_positives(rows: int) -> pd.DataFrame:
    return binary(rows, prevalence=0.01)


def untidy(rows: int) -> pd.DataFrame:
    """Word labels, an ID column and a blank score in every thousand rows."""
    table = binary(rows)
    table["label"] = np.where(table["label"], "yes", "no")
    table.loc[500::1000, "score"] = np.nan
    table.insert(0, "id", [f"case {row}" for row in range(rows)])
    return table


def two_models(rows: int) -> pd.DataFrame:
    """A second, weaker model and twenty sites, which the page uses only when they are chosen."""
    table, draw = binary(rows), np.random.default_rng(1)
    table["rival"] = 1 / (1 + np.exp(0.5 - draw.normal(table["label"])))
    table["site"] = np.char.add("site ", draw.integers(20, size=rows).astype(str))
    return table


def dated(rows: int) -> pd.DataFrame:
    """Rows in no order, over the 52 weeks from a Monday."""
    table, draw = binary(rows), np.random.default_rng(2)
    table["date"] = np.datetime64("2026-01-05") + draw.integers(52 * 7, size=rows)
    return table


def multiclass(rows: int) -> pd.DataFrame:
    draw = np.random.default_rng(0)
    truth, guess = draw.choice([f"class {name}" for name in "abcdefghij"], (2, rows))
    return pd.DataFrame(
        {"truth": truth, "predicted": np.where(draw.random(rows) < 0.7, truth, guess)}
    )


def regression(rows: int) -> pd.DataFrame:
    draw = np.random.default_rng(0)
    truth = draw.normal(100, 20, rows)
    return pd.DataFrame({"truth": truth.round(2), "predicted": truth + draw.normal(0, 5, rows)})


def ranking(rows: int) -> pd.DataFrame:
    table = binary(rows, prevalence=0.1).rename(columns={"label": "relevance"})
    table.insert(0, "query", np.arange(rows) // 100)
    return table


def written(folder: Path, make: Maker, rows: int) -> Path:
    """The untidy table is saved as a spreadsheet might: text in quotes, and CRLF."""
    path = folder / f"{make.__name__}-{rows}.csv"
    if not path.exists():
        style = (
            {"quoting": csv.QUOTE_NONNUMERIC, "lineterminator": "\r\n"} if make is untidy else {}
        )
        make(rows).to_csv(path, index=False, **style)
    return path
