"""The evaluator of sets of labels: its summary, and how each of its metrics is resampled."""

from metrics_core.formula import Result
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Baseline, Cells, Evaluator, MetricGroup
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.influence import area_influence
from metrics_core.metrics.multiclass.areas import (
    class_ranks,
    is_averaged_in,
    macro_inputs,
    mean_influence,
)
from metrics_core.metrics.multilabel import areas, definitions
from metrics_core.metrics.multilabel.counts import parts
from metrics_core.metrics.multilabel.sets import having, members
from metrics_core.metrics.resampling import CellColumns, Influence
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message, Rule
from metrics_core.reading import Column
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study, derived, settings
from metrics_core.study.learning import Learned
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.baselines import COMMONEST_SET, EVERY_LABEL, commonest_set
from metrics_core.tasks.multilabel.results import sample
from metrics_core.tasks.multilabel.roles import column_roles, source_of
from metrics_core.tasks.multilabel.sample import has_scores, model_columns, rows, scored, true_sets
from metrics_core.tasks.one_vs_rest.evaluator import (
    ClassScores,
    class_summary,
    group_of_areas,
    group_of_counts,
)

# A facet: one label, by its place among those that count.
_LABEL = settings.whole_number("facet_label", 0)


@derived
def _plan(study: Study) -> Plan:
    return plans.of_rows(study, rows(study))


@derived
def _plan_of_scores(study: Study) -> Plan:
    return plans.of_rows(study, scored(study).rows)


def _rarest_share(study: Study) -> float:
    counts = results.counts(study)
    supports = [one.support for one in counts.labels.values() if one.support]
    return float(min(supports, default=0) / counts.size)


@derived
def _rarest_scored_share(study: Study) -> float:
    shares = (truth.count(1) / len(truth) for truth, _ in scored(study).labels.values())
    return min(filter(None, shares), default=0)


def _name(study: Study) -> str:
    return results.label_names(study)[study[_LABEL]]


def _label_cells(study: Study) -> CellColumns:
    data = sample(study)
    label = data.names.index(_name(study))
    return having(data.truth, label), having(data.predicted, label)


def _label_scores(study: Study) -> ClassScores:
    return *scored(study).labels[_name(study)], scored(study).rows.weights


def _macro_influence(study: Study, mean: Result) -> Steps[Influence]:
    given = scored(study)
    each = [
        area_influence(class_ranks(*given.labels[name], given.rows.weights), area)
        for name, own in results.areas(study).items()
        for area in own
        if is_averaged_in(mean.metric, area)
    ]
    return mean_influence(each)


def _describe(study: Study) -> Summary:
    cut = results.threshold_in_force(study)
    return Summary([], rows(study).tally, {} if cut is None else {"threshold": cut})


def _summarise(study: Study) -> Summary:
    labels = {name: class_summary(own) for name, own in results.labels(study).items()}
    undefined = {f"samples_{key}": n for key, n in results.undefined_rows(study).items()}
    notes = (results.input_notes, results.average_notes, results.score_notes)
    return _describe(study).joined(
        Summary(
            [*results.of_sets(study), *results.of_scores(study)],
            facts={"label_names": list(labels), "undefined_rows": undefined},
            parts={"labels": labels},
            notes=[note for some in notes for note in some(study)],
        )
    )


def _baselines(study: Study) -> list[Baseline]:
    commonest, names = commonest_set(study), true_sets(study).names
    labels = [names[label] for label in members(commonest.value)]
    shown = listed(labels) or Message("multilabel.no_label")
    about = Message(f"baseline_is.{EVERY_LABEL}", rule=Rule.BASELINES)
    return [
        Baseline.constant(COMMONEST_SET, Learned(labels, commonest.source), shown),
        Baseline(EVERY_LABEL, "chance", about, {}),
    ]


def _labels(study: Study) -> dict[str, tuple[Study, list[MetricGroup]]]:
    with_scores = scored(study).labels if has_scores(study) else ()
    return {
        name: (
            study.facet(**{_LABEL.name: str(place)}),
            [_LABEL_MATRIX, _LABEL_AREAS] if name in with_scores else [_LABEL_MATRIX],
        )
        for place, name in enumerate(results.label_names(study))
    }


def _model_name(study: Study, column: Column) -> str | None:
    source = source_of(study, column)
    return source.stem if source.labels else None


_SETS = MetricGroup(
    (*definitions.OVERALL, *definitions.AVERAGES),
    results.of_sets,
    _plan,
    Cells(
        results.pair_sizes,
        lambda study: (sample(study).truth, sample(study).predicted),
        definitions.set_inputs,
        parts,
    ),
    is_fixed=True,
    rarest_share=_rarest_share,
)
_AREAS = MetricGroup(
    areas.MACRO_AREAS,
    results.of_scores,
    _plan_of_scores,
    lambda study: macro_inputs(areas.MACRO_AREAS, scored(study).labels.values()),
    is_fixed=True,
    influence=_macro_influence,
    rarest_share=_rarest_scored_share,
)

_LABEL_MATRIX = group_of_counts(
    lambda study: results.labels(study)[_name(study)], _plan, _label_cells
)
_LABEL_AREAS = group_of_areas(
    lambda study: results.label_areas(study, _name(study)), _plan_of_scores, _label_scores
)

EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=_describe,
    metric_groups=lambda study: [_SETS, _AREAS] if has_scores(study) else [_SETS],
    headline=(
        *("micro_f1", "macro_f1", "samples_f1", "subset_accuracy", "hamming_loss"),
        *("macro_auc", "macro_ap"),
    ),
    baselines=_baselines,
    cautions=results.cautions,
    rows=rows,
    sizes=lambda study: Summary([], rows(study).tally),
    column_roles=column_roles,
    model_columns=model_columns,
    model_name=_model_name,
    classes=_labels,
    class_part="labels",
)
