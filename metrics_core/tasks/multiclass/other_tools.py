"""A multiclass input under other tools' conventions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from metrics_core.formula import Undefined
from metrics_core.formula.expression import Exact
from metrics_core.inference.other_tools import NOT_AVAILABLE, Discrepancy, Line, discrepancy, line
from metrics_core.metrics.multiclass.definitions import MCC
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study, derived
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks import other_tools as shared
from metrics_core.tasks.multiclass import results


def of_input(study: Study, shown_class: str) -> list[Discrepancy]:
    """Where other tools differ. Curves are compared for one class, as each costs a sort."""
    if not results.matrix(study).cells:
        return []
    return [
        *shared.zero_division(_zeroed(study)),
        *_left_out_of_averages(study),
        *_clipped(study),
        *_of_curves(study, shown_class),
    ]


def _zeroed(study: Study) -> Iterator[Line]:
    yield from shared.zeroed([r for r in results.overall(study) if r.metric is MCC])
    for name, own in results.classes(study).items():
        yield from shared.zeroed(own.of_counts, name)


@derived
def _left_out_of_averages(study: Study) -> list[Discrepancy]:
    classes = results.classes(study)
    precision, recall, f1 = ([own.of_counts[i].value for own in classes.values()] for i in range(3))
    lacking = [
        isinstance(p, Undefined) or isinstance(r, Undefined)
        for p, r in zip(precision, recall, strict=True)
    ]
    if not any(lacking):
        return []
    f1 = [NOT_AVAILABLE if lacks else value for lacks, value in zip(lacking, f1, strict=True)]
    supports = [counts.support for counts in results.matrix(study).classes]
    ours = {result.metric.key: result for result in results.averages(study).results}
    lines = []
    for way, weights in (("macro", [1] * len(supports)), ("weighted", supports)):
        for key, values in (("precision", precision), ("recall", recall), ("f1", f1)):
            mean = _mean_of_defined(values, weights)
            lines.append(line(ours[f"{way}_{key}"], NOT_AVAILABLE if mean is None else mean))
    names = [name for name, lacks in zip(classes, lacking, strict=True) if lacks]
    remark = Message("differences.lacking_classes", classes=listed(names))
    return discrepancy("macro", Rule.CLASS_AVERAGES, ("yardstick",), lines, remark)


@derived
def _clipped(study: Study) -> list[Discrepancy]:
    given = results.probabilities(study)
    if given is None:
        return []
    return shared.clipped(
        results.of_probabilities(study).results[0],
        study[LOG_FLOOR],
        lambda floor: given.forecast.log_loss(given.rows.weights, floor)[0],
    )


@derived
def _of_curves(study: Study, name: str) -> list[Discrepancy]:
    if (sweep := results.sweep(study, name)) is None:
        return []
    auc, ap = results.classes(study)[name].areas
    return shared.of_curves(sweep, auc, ap, name)


def _mean_of_defined(values: Sequence[float | Undefined], weights: Sequence[Exact]) -> float | None:
    """The weighted mean of the defined values, or None if they have no weight."""
    pairs = zip(values, weights, strict=True)
    kept = [(Fraction(v), Fraction(w)) for v, w in pairs if not isinstance(v, Undefined)]
    weight = sum(w for _, w in kept)
    return float(sum(v * w for v, w in kept) / weight) if weight else None
