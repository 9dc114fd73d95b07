"""Tables and settings that between them bring out every metric of every task."""

from typing import NamedTuple

from evidence_tables import mixed, study, tagged

from metrics_core.tasks import TASKS

COLUMNS = mixed(45)
DECISIONS = {"beta": 3, "cost_fn": 5, "cost_fp": 2, "prevalence": 0.1}
COUNTS = {"tp": 12, "fp": 5, "fn": 3, "tn": 25, **DECISIONS}
BINARY = {"label": "y", "score": "a", "threshold": 0.4, "partial_fpr": 0.3, **DECISIONS}
MONEY = {"amount": "amount", "current_threshold": 0.6}
MULTICLASS = {"label": "kind", "predicted": "said", "probability": ["p_x", "p_y", "p_z"]}
MULTILABEL = {"label": "tags", "predicted": "tagged", "score": "s_bug"}
REGRESSION = {"label": "truth", "predicted": "new", "tolerance": 0.3, "scale": 2}
RANKING = {"label": "truth", "score": "a", "query": "shop", "k": 2, "relevant_from": 6}
DRAWINGS = [
    {},
    {"weight": "w"},
    {"count": "n"},
    {"weight": "w", "count": "n"},
    {"unit": "shop"},
    {"unit": "shop", "weight": "w", "count": "n"},
    {"block": 5, "count": "n"},
]


class Case(NamedTuple):
    task: str
    source: object
    settings: dict
    about: str

    def __str__(self):
        return f"{self.task} {self.about}".strip()

    def study(self, **more):
        return study(self.source, **self.settings | more)

    def summary(self, **more):
        return TASKS[self.task]().summarise(self.study(**more))

    def metric_groups(self):
        """Each group with its study and its class, which is None for the whole table."""
        evaluator, whole = TASKS[self.task]().evaluator(), self.study(resamples=2)
        owners = {None: (whole, evaluator.metric_groups(whole)), **evaluator.classes(whole)}
        return [(group, own, name) for name, (own, groups) in owners.items() for group in groups]


def varied(task, source, settings, changes, drawings=({},)):
    merged = [change | drawing for change in changes for drawing in drawings]
    return [
        Case(task, source, settings | one, " ".join(f"{k}={v}" for k, v in one.items()))
        for one in merged
    ]


def regression_times(factor):
    scaled = {name: [value * factor for value in COLUMNS[name]] for name in ("truth", "new")}
    sizes = {"tolerance": 0.35 * factor, "scale": 2 * factor}
    return varied("regression", COLUMNS | scaled, REGRESSION, [sizes], DRAWINGS)


COSTS = [{}, {"cost_fn": "amount"}, {"cost_fp": "amount"}, {"cost_fn": "amount", "cost_fp": "w"}]
ORDERED = {"order": "y,x,unused,z"}
LOWER = {"lower_is_positive": "a"}
ALERT_COSTS = [
    MONEY | {"cost_alert": 1.5},
    MONEY | {"cost_fn": "amount", "cost_fp": "", "cost_alert": 1.5},
    MONEY | LOWER | {"cost_alert": "amount"},
]
SOME_COSTS_UNKNOWN = COLUMNS | {"amount": [None, None, None, None, *COLUMNS["amount"][4:]]}
DECIDED = COLUMNS | {"flag": [int(score > 0.5) for score in COLUMNS["a"]]}
MERGED = [{"unit": "shop", "aggregate": "max"}, {"unit": "shop", "aggregate": "mean", "count": "n"}]
# Scores that often tie, and a user for every two queries.
RANKED = COLUMNS | {"a": [round(a, 1) for a in COLUMNS["a"]], "user": [n // 6 for n in range(45)]}
OF_RECALL = {"partial_fpr": "", "partial_recall": 0.7}
CASES = [
    *varied("counts", "", COUNTS, [{}]),
    *varied(
        "binary", COLUMNS, BINARY, [*COSTS, LOWER, LOWER | COSTS[1] | OF_RECALL], DRAWINGS + MERGED
    ),
    *varied(
        "binary", SOME_COSTS_UNKNOWN, BINARY, [{"cost_fn": "amount", "cost_fp": "amount"}], DRAWINGS
    ),
    *varied("binary", SOME_COSTS_UNKNOWN, BINARY, ALERT_COSTS, [{}, DRAWINGS[3], *MERGED]),
    *varied("counts", "", COUNTS, [{"cost_alert": 1.5}]),
    *varied("binary", DECIDED, {"label": "y", **DECISIONS}, [{"predicted": "flag"}], DRAWINGS),
    *varied("multiclass", COLUMNS, MULTICLASS, [{}], DRAWINGS),
    *varied("multiclass", ",x,y,z\nx,5,1,0\ny,2,3,0\nz,0,1,3\n", {}, [{"matrix": True}]),
    *varied("multiclass", COLUMNS, {"label": "kind", "predicted": "said"}, [ORDERED], DRAWINGS),
    *varied("multilabel", tagged(45), MULTILABEL, [{}, {"threshold": 0.4}], DRAWINGS),
    *varied("regression", COLUMNS, REGRESSION, [{}], DRAWINGS),
    *regression_times(1e170),
    *regression_times(1e-170),
    *varied(
        "ranking",
        RANKED,
        RANKING,
        [{"per_query": True}, LOWER, {"relevant_from": ""}],
        [{}, {"unit": "user"}, {"block": 4}],
    ),
]


def cases_of(task):
    return [case for case in CASES if case.task == task]


def results_by_part(summary):
    """Each result with the kind of its part, such as "classes". The kind of the whole is None."""
    yield from ((None, result) for result in summary.results)
    for kind, parts in summary.parts.items():
        yield from ((kind, result) for part in parts.values() for result in part.results)
