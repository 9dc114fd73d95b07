"""The evidence of several classes, from rows or from a matrix alone."""

import math
from collections.abc import Iterable, Mapping, Sequence

from metrics_core.formula import Result
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Measure, Plan
from metrics_core.inference.delong import Scored
from metrics_core.inference.evaluator import Adapter, Baseline, Cells, Family
from metrics_core.inference.learning import constant
from metrics_core.inference.summary import Summary
from metrics_core.metrics import resampled_ranks, resampled_sums
from metrics_core.metrics.multiclass import definitions as multiclass
from metrics_core.metrics.multiclass.matrix import Cell
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study, derived, settings
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import Rows
from metrics_core.tasks.binary.counts_evaluator import tally_of
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.baselines import majority_class, shares
from metrics_core.tasks.multiclass.cautions import cautions
from metrics_core.tasks.multiclass.sample import Probabilities, roles, sample

# A facet: one class against the rest, by its place in the matrix.
_CLASS = settings.whole_number("facet_class", 0)


def _rows(study: Study) -> Rows | None:
    return sample(study).rows if results.source(study) == "rows" else None


@derived
def _plan(study: Study) -> Plan:
    rows = _rows(study)
    return plans.of_matrix(results.tally(study)) if rows is None else plans.of_rows(study, rows)


def _cells(study: Study) -> Iterable[Cell] | None:
    if _rows(study) is None:
        return None
    return zip(sample(study).truth, sample(study).predicted, strict=True)


def _given(study: Study) -> Probabilities:
    given = results.given_probabilities(study)
    assert given is not None
    return given


@derived
def _plan_of_probabilities(study: Study) -> Plan:
    return plans.of_rows(study, _given(study).rows)


def _losses(study: Study) -> Steps[Measure]:
    forecast, floor = _given(study).forecast, study[LOG_FLOOR]

    def terms(truth: int, *chances: float) -> tuple[float, float]:
        gaps = list(chances)
        gaps[truth] -= 1
        return -math.log(max(chances[truth], floor)), math.fsum(gap * gap for gap in gaps)

    lines = map(terms, forecast.truth, *forecast.columns)
    return resampled_sums.sums_by_line(("log_loss", "brier"), lines, resampled_sums.per_row)


def _macro_auc(study: Study) -> Steps[Measure]:
    forecast = _given(study).forecast
    return resampled_ranks.macro_auc(forecast.truth, forecast.columns)


def _name(study: Study) -> str:
    return results.matrix(study).names[study[_CLASS]]


def _of_class(study: Study) -> list[Result]:
    return results.per_class(study)[_name(study)]


def _class_cells(study: Study) -> Iterable[Cell]:
    found = sample(study)
    is_it = found.names.index(_name(study)).__eq__
    return zip(map(is_it, found.truth), map(is_it, found.predicted), strict=True)


def _class_scored(study: Study) -> Scored:
    rows, forecast = _given(study)
    index = forecast.names.index(_name(study))
    truth = bytes(map(index.__eq__, forecast.truth))
    return Scored(truth, forecast.columns[index], rows.counts, forecast.sweep(index, rows.counts))


def _class_areas(study: Study) -> Steps[Measure]:
    forecast = _given(study).forecast
    index = forecast.names.index(_name(study))
    return resampled_ranks.areas(map(index.__eq__, forecast.truth), forecast.columns[index])


_SAME_AS_ACCURACY = ("accuracy", "micro_precision", "micro_recall", "micro_f1", "weighted_recall")
_MATRIX = Family(
    {metric.key for metric in (*multiclass.OVERALL, *multiclass.AVERAGES)},
    lambda study: [*results.overall(study), *results.averages(study).results],
    _plan,
    Cells(lambda study: results.matrix(study).cells, _cells, resampled_sums.matrix_figures),
    proportions=dict.fromkeys(_SAME_AS_ACCURACY, "accuracy"),
)
_LOSSES = Family(
    {"log_loss", "brier"},
    lambda study: results.of_probabilities(study).results[:2],
    _plan_of_probabilities,
    _losses,
)
_MACRO_AUC = Family(
    {"macro_auc"},
    lambda study: results.of_probabilities(study).results[2:],
    _plan_of_probabilities,
    _macro_auc,
)
_CLASS_MATRIX = Family(
    {"precision", "recall", "f1"},
    lambda study: _of_class(study)[:3],
    _plan,
    Cells(
        lambda study: tally_of(results.matrix(study).classes[study[_CLASS]].confusion()),
        _class_cells,
        resampled_sums.four_counts,
    ),
    proportions={"precision": "precision", "recall": "recall"},
)
_CLASS_AREAS = Family(
    {"auc", "ap"},
    lambda study: _of_class(study)[len(multiclass.PER_CLASS) :],
    _plan_of_probabilities,
    _class_areas,
    scored=_class_scored,
)


class _Multiclass(Adapter):
    headline = ("accuracy", "macro_f1", "weighted_f1", "kappa", "mcc", "macro_auc", "log_loss")

    def families(self, study: Study) -> Sequence[Family]:
        return [_MATRIX, _LOSSES, _MACRO_AUC] if results.given_probabilities(study) else [_MATRIX]

    def rows(self, study: Study) -> Rows | None:
        return _rows(study)

    def models(self, study: Study) -> Sequence[Column]:
        return roles(study).predicted if _rows(study) else ()

    def describe(self, study: Study) -> Summary:
        return Summary([], results.tally(study))

    def baselines(self, study: Study) -> Sequence[Baseline]:
        name, source = majority_class(study)
        found = [constant("majority", name, name, source)]
        if results.given_probabilities(study):
            learned, source = shares(study)
            shown = Message("baseline_class.shares")
            found.append(constant("prevalence", learned, shown, source, [_LOSSES, _MACRO_AUC]))
        return found

    def cautions(self, study: Study) -> list[Message]:
        return cautions(study)

    def members(self, study: Study) -> Mapping[str, tuple[Study, Sequence[Family]]]:
        families = [_CLASS_MATRIX, _CLASS_AREAS][: 2 if results.given_probabilities(study) else 1]
        return {
            name: (study.facet(**{_CLASS.name: str(place)}), families)
            for place, name in enumerate(results.matrix(study).names)
        }


ADAPTER = _Multiclass()
