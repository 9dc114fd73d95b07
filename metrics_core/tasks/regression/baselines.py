"""Numbers predicted with no model: a constant, or what came before (rule 25)."""

from array import array
from collections.abc import Iterable
from itertools import compress, count, repeat
from math import isnan

from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference.evaluator import Baseline
from metrics_core.inference.learning import Learned, constant, learn
from metrics_core.inference.options import BASELINE_MEAN, BASELINE_MEDIAN, SEASON, WINDOW
from metrics_core.metrics import baselines
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Numbers
from metrics_core.rules import Rule
from metrics_core.study import Study, attempt, derived
from metrics_core.study import facets as variants
from metrics_core.study.columns import chosen_column, numbers, table
from metrics_core.study.rows import COUNT, UNIT, Rows, select
from metrics_core.tasks.regression.sample import roles, sample

_TYPED = {"mean": BASELINE_MEAN, "median": BASELINE_MEDIAN}
_DEFAULT_WINDOW = 3


def offered(study: Study) -> list[Baseline]:
    """Those in time order are left out where no evaluated row has enough rows before it."""
    found = []
    for name in _TYPED:
        value, source = _constant(study, name)
        found.append(constant(name, value, intermediate_text(value), source))
    if study[COUNT] is not None:
        # Counted lines are not in time order.
        if asked := [setting for setting in (SEASON, WINDOW) if study[setting] is not None]:
            raise Refusal(Message("problem.counts_have_no_order"), setting=asked[0].name)
    else:
        within = Message("baseline_source.earlier" + ("_in_unit" if study[UNIT] else ""))
        for name, rows in _reaches(study).items():
            how = Message(f"baseline_is.{name}", count=rows, source=within, rule=Rule.BASELINES)
            found.append(Baseline(name, "earlier", how, {"looks_back": rows}))
    usable = [one for one in found if _has_rows(study, one.name)]
    for name, setting in (("seasonal", SEASON), ("moving_average", WINDOW)):
        if study[setting] is not None and all(one.name != name for one in usable):
            message = Message("problem.no_earlier_row", count=study[setting])
            raise Refusal(message, setting=setting.name)
    return usable


@derived
def predictions(study: Study) -> Numbers:
    """Of the baseline that this study is of, for every row of the table."""
    name, truth = variants.baseline_name(study), _truth(study)
    assert name is not None
    if name in _TYPED:
        values = array("d", [_constant(study, name).value]) * len(truth.values)
        return Numbers(truth.column, (), (), truth.expected, values)
    column = chosen_column(study, UNIT)
    series: Iterable[int] = table(study).classes(column, limit=None).codes if column else repeat(0)
    predict = baselines.moving_average if name == "moving_average" else baselines.lagged
    values = array("d", predict(truth.values, series, _reaches(study)[name]))
    missing = list(compress(count(), map(isnan, values)))
    return Numbers(truth.column, missing, (), truth.expected, values)


def _has_rows(study: Study, name: str) -> bool:
    return bool(attempt(sample, variants.alongside(variants.of_model(study, name), study)))


def _reaches(study: Study) -> dict[str, int]:
    season = study[SEASON]
    seasonal = {} if season is None else {"seasonal": season}
    return {"previous": 1, **seasonal, "moving_average": study[WINDOW] or season or _DEFAULT_WINDOW}


def _truth(study: Study) -> Numbers:
    return numbers(study, roles(study).label)


@derived
def _constant(study: Study, name: str) -> Learned[float]:
    def of(rows: Rows) -> float:
        values = rows.keep(_truth(study).values)
        if name == "mean":
            return baselines.mean(values, rows.weights)
        return baselines.median(values, rows.weights, counted=not rows.has_weight_column)

    return learn(
        study,
        study[_TYPED[name]],
        lambda part: of(select(part, _truth(part))),
        lambda first: of(sample(first).rows),
    )
