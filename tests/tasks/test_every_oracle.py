"""Every metric of every task has an independent oracle, and its words in both languages.

A metric that is new to a task fails here until it has both.
"""

from statistics import fmean

import binary_oracles
import marker_oracles
import multiclass_oracles
import multilabel_oracles
import pytest
import regression_oracle
from evidence_tables import LABELS, mixed, summary, tagged, values
from metrics.ranking import test_ranking_definitions as ranking_oracles
from task_cases import (
    BINARY,
    COUNTS,
    DECISIONS,
    MONEY,
    MULTICLASS,
    MULTILABEL,
    RANKING,
    REGRESSION,
    cases_of,
    results_by_part,
)

from metrics_core.tasks import TASKS
from metrics_core.views.translator import LANGUAGES, translator

# With so many decimals no two scores tie.
COLUMNS = mixed(45, decimals=9)


def rows_of(*names):
    return list(zip(*map(COLUMNS.get, names), strict=True))


def counts():
    return summary("counts", "", **COUNTS), binary_oracles.of_counts(**COUNTS), {}


def binary():
    rows, threshold = rows_of("y", "a"), BINARY["threshold"]
    whole = binary_oracles.of_counts(*binary_oracles.matrix(rows, threshold), **DECISIONS)
    whole |= binary_oracles.of_probabilities(rows, threshold)
    whole |= marker_oracles.partial_areas([(*row, 1) for row in rows], BINARY["partial_fpr"])
    middle = binary_oracles.of_bin(binary_oracles.tenths(rows)[5])
    costs = DECISIONS["cost_fn"], DECISIONS["cost_fp"]
    whole |= binary_oracles.of_money(
        rows_of("y", "a", "amount"), threshold, MONEY["current_threshold"], *costs
    )
    return summary("binary", COLUMNS, **BINARY, **MONEY), whole, {"bins": ("[0.5, 0.6)", middle)}


def multiclass():
    place = "xyz".index
    decided = [(place(kind), place(said), 1) for kind, said in rows_of("kind", "said")]
    forecasts = [(place(kind), p, 1) for kind, *p in rows_of("kind", *MULTICLASS["probability"])]
    aucs = [multiclass_oracles.auc(forecasts, k) for k in range(3)]
    whole = multiclass_oracles.overall(decided) | {
        "log_loss": multiclass_oracles.log_loss(forecasts),
        "brier": multiclass_oracles.brier(forecasts),
        "macro_auc": fmean(aucs),
    }
    whole |= multiclass_oracles.weighted_kappas(decided)
    of_y = multiclass_oracles.of_class(decided, 1) | {
        "support": COLUMNS["kind"].count("y"),
        "auc": aucs[1],
        "ap": binary_oracles.ap_by_samples([(truth == 1, p[1]) for truth, p, _ in forecasts]),
    }
    return (
        summary("multiclass", COLUMNS, **MULTICLASS, order="x,y,z"),
        whole,
        {"classes": ("y", of_y)},
    )


def multilabel():
    columns = tagged(45, decimals=9)
    rows = multilabel_oracles.rows_of(columns["tags"], columns["tagged"])
    areas = {x: multilabel_oracles.areas(rows, x, columns[f"s_{x}"]) for x in LABELS}
    whole = multilabel_oracles.overall(rows, LABELS)
    whole |= {f"macro_{key}": fmean(one[key] for one in areas.values()) for key in ("auc", "ap")}
    of_ui = multilabel_oracles.of_label(rows, "ui") | areas["ui"]
    return summary("multilabel", columns, **MULTILABEL), whole, {"labels": ("ui", of_ui)}


def regression():
    columns = {"truth": [3, 0, 8, -2, 5], "new": [3.5, 0.25, 4, -2, 6]}
    whole = regression_oracle.metrics(*columns.values(), None, "0.3", "2")
    worst = {"truth": 8, "predicted": 4, "error": -4, "share": 16 / (0.25 + 0.0625 + 16 + 1)}
    return summary("regression", columns, **REGRESSION), whole, {"largest_errors": ("3", worst)}


def ranking():
    k, least, lists = RANKING["k"], RANKING["relevant_from"], {}
    for _, query, grade in sorted(rows_of("a", "shop", "truth"), reverse=True):
        lists.setdefault(query, []).append(grade)

    def of_list(grades):
        total = sum(grade >= least for grade in grades)
        return {key: of(grades, k, least, total) for key, of in ranking_oracles.ORACLES.items()}

    queries, first = list(map(of_list, lists.values())), lists["s0"]
    whole = {key: fmean(q[key] for q in queries if q[key] is not None) for key in queries[0]}
    of_first = of_list(first) | {
        "dcg_at_k": ranking_oracles.dcg(first, k),
        "idcg_at_k": ranking_oracles.dcg(sorted(first, reverse=True), k),
    }
    given = summary("ranking", COLUMNS, **RANKING, per_query=True)
    return given, whole, {"queries": ("s0", of_first)}


# Each gives a summary, the oracles' values for it, and theirs for one named part of each kind.
ORACLES = {
    one.__name__: one for one in (counts, binary, multiclass, multilabel, regression, ranking)
}


def metrics_of(task):
    """Each definition that the task lists or reports, with the kind of part that it is of."""
    metrics = set()
    for case in cases_of(task):
        metrics |= {(kind, result.metric) for kind, result in results_by_part(case.summary())}
        for group, _, of_class in case.metric_groups():
            metrics |= {
                (of_class and TASKS[task]().evaluator().class_part, metric)
                for metric in group.metrics
            }
    assert metrics, "tests/task_cases.py has no case for this task"
    return metrics


def near(expected):
    return pytest.approx({key: float(value) for key, value in expected.items()}, rel=1e-9)


@pytest.mark.parametrize("task", TASKS)
def test_every_metric_agrees_with_an_oracle(task):
    given, whole, parts = ORACLES[task]()
    checked = {(None, key) for key in whole}
    checked |= {(kind, key) for kind, (_, expected) in parts.items() for key in expected}
    assert {(kind, metric.key) for kind, metric in metrics_of(task)} - checked == set()
    assert values(given) == near(whole)
    for kind, (name, expected) in parts.items():
        assert values(given.parts[kind][name]) == near(expected)


@pytest.mark.parametrize("task", TASKS)
def test_every_metric_has_a_name_a_question_and_a_formula_in_both_languages(task):
    for kind, metric in metrics_of(task):
        for t in map(translator, LANGUAGES):
            assert t(f"{metric.catalogue_key}.name")
            # These two are columns of a table, and never cards.
            assert kind in ("bins", "largest_errors") or t(f"{metric.catalogue_key}.question")
            assert t.text.write(metric.expression)
