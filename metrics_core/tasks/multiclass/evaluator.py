"""The evaluator of several classes: its summary, and how each of its metrics is resampled."""

from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Baseline, Cells, Evaluator, MetricGroup
from metrics_core.inference.summary import Summary
from metrics_core.metrics.multiclass import definitions, ordinal
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.multiclass.probability import BRIER, MACRO_AUC
from metrics_core.metrics.probability.log_loss import LOG_LOSS
from metrics_core.metrics.resampling import CellColumns
from metrics_core.problems import Message
from metrics_core.study import Study, derived, settings
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import Rows
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.baselines import majority_class, shares
from metrics_core.tasks.multiclass.inputs import column_roles, source
from metrics_core.tasks.multiclass.results import CONFUSED_PAIRS, cautions, sample
from metrics_core.tasks.multiclass.sample import Probabilities, roles
from metrics_core.tasks.one_vs_rest.evaluator import (
    ClassScores,
    class_summary,
    group_of_areas,
    group_of_counts,
)
from metrics_core.tasks.one_vs_rest.results import ClassResults

# A facet: one class against the rest, by its place in the matrix.
_CLASS = settings.whole_number("facet_class", 0)


def _rows(study: Study) -> Rows | None:
    return sample(study).rows if source(study) == "rows" else None


@derived
def _plan(study: Study) -> Plan:
    rows = _rows(study)
    return plans.of_matrix(results.tally(study)) if rows is None else plans.of_rows(study, rows)


def _cells(study: Study) -> CellColumns | None:
    if _rows(study) is None:
        return None
    return sample(study).truth, sample(study).predicted


def _ordered_cells(study: Study) -> CellColumns | None:
    if _rows(study) is None:
        return None
    data, places = sample(study), results.places(study) or {}
    place = [places.get(name, 0) for name in data.names].__getitem__
    return map(place, data.truth), map(place, data.predicted)


def _metric_groups(study: Study) -> list[MetricGroup]:
    of_probabilities = [_LOSSES, _MACRO_AUC] if results.probabilities(study) else []
    return [_MATRIX, *[_ORDERED] * bool(results.places(study)), *of_probabilities]


def _given(study: Study) -> Probabilities:
    given = results.probabilities(study)
    assert given is not None
    return given


@derived
def _plan_of_probabilities(study: Study) -> Plan:
    return plans.of_rows(study, _given(study).rows)


def _rarest_share(study: Study) -> float:
    matrix = results.matrix(study)
    return float(min(one.support for one in matrix.classes if one.support) / matrix.pooled.support)


def _name(study: Study) -> str:
    return results.matrix(study).names[study[_CLASS]]


def _of_class(study: Study) -> ClassResults:
    return results.classes(study)[_name(study)]


def _class_cells(study: Study) -> CellColumns:
    data = sample(study)
    is_it = data.names.index(_name(study)).__eq__
    return map(is_it, data.truth), map(is_it, data.predicted)


def _summarise(study: Study) -> Summary:
    matrix, raw = results.matrix(study), results.raw_matrix(study)
    averages, probabilities = results.averages(study), results.of_probabilities(study)
    facts: dict[str, object] = {"class_names": list(matrix.names), "matrix": matrix.rows()}
    if raw:
        facts["raw_matrix"] = raw.rows()
    facts["most_confused"] = _most_confused(matrix, raw)
    classes = {name: class_summary(own) for name, own in results.classes(study).items()}
    return Summary(
        [
            *results.overall(study),
            *results.of_order(study),
            *averages.results,
            *probabilities.results,
        ],
        rows=results.tally(study),
        facts=facts,
        parts={"classes": classes},
        notes=[*results.input_notes(study), *averages.notes, *probabilities.notes],
    )


def _most_confused(matrix: Matrix, raw: Matrix | None) -> list[dict[str, object]]:
    return [
        {
            "truth": matrix.names[cell[0]],
            "predicted": matrix.names[cell[1]],
            "count": matrix.cells[cell],
            **({"raw_count": raw.cells[cell]} if raw else {}),
        }
        for cell in matrix.most_confused(CONFUSED_PAIRS)
    ]


def _class_scores(study: Study) -> ClassScores:
    rows, forecast = _given(study)
    index = forecast.names.index(_name(study))
    return forecast.members(index), forecast.columns[index], rows.weights


def _baselines(study: Study) -> list[Baseline]:
    majority = majority_class(study)
    baselines = [Baseline.constant("majority", majority, majority.value)]
    if results.probabilities(study):
        shown = Message("baseline_class.shares")
        baselines.append(Baseline.constant("prevalence", shares(study), shown, _LOSSES, _MACRO_AUC))
    return baselines


def _classes(study: Study) -> dict[str, tuple[Study, list[MetricGroup]]]:
    groups = [_CLASS_MATRIX, _CLASS_AREAS] if results.probabilities(study) else [_CLASS_MATRIX]
    names = enumerate(results.matrix(study).names)
    return {name: (study.facet(**{_CLASS.name: str(place)}), groups) for place, name in names}


_MATRIX = MetricGroup(
    (*definitions.OVERALL, *definitions.AVERAGES),
    lambda study: [*results.overall(study), *results.averages(study).results],
    _plan,
    Cells(
        lambda study: results.matrix(study).cells,
        _cells,
        definitions.matrix_inputs,
        definitions.margins,
    ),
    rarest_share=_rarest_share,
)
_ORDERED = MetricGroup(
    ordinal.WEIGHTED_KAPPAS,
    results.of_order,
    _plan,
    Cells(results.ordered_cells, _ordered_cells, ordinal.kappa_inputs, ordinal.parts),
)
_LOSSES = MetricGroup(
    (LOG_LOSS, BRIER),
    lambda study: results.of_probabilities(study).results[:2],
    _plan_of_probabilities,
    lambda study: _given(study).forecast.loss_inputs(study[LOG_FLOOR]),
)
_MACRO_AUC = MetricGroup(
    [MACRO_AUC],
    lambda study: results.of_probabilities(study).results[2:],
    _plan_of_probabilities,
    lambda study: _given(study).forecast.macro_auc_inputs(),
    influence=lambda study, _: _given(study).forecast.macro_auc_influence(
        _given(study).rows.weights
    ),
    rarest_share=_rarest_share,
)
_CLASS_MATRIX = group_of_counts(_of_class, _plan, _class_cells)
_CLASS_AREAS = group_of_areas(
    lambda study: _of_class(study).areas, _plan_of_probabilities, _class_scores
)

EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=lambda study: Summary([], results.tally(study)),
    metric_groups=_metric_groups,
    headline=(
        "accuracy",
        "macro_f1",
        "weighted_f1",
        "kappa",
        "kappa_quadratic",
        "mcc",
        "macro_auc",
        "log_loss",
    ),
    baselines=_baselines,
    cautions=cautions,
    rows=_rows,
    column_roles=column_roles,
    model_columns=lambda study: roles(study).predicted if _rows(study) else (),
    classes=_classes,
)
