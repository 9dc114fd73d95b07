"""Each metric's mean and standard deviation over the folds of a cross-validation (rule 27)."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, stdev

from metrics_core.formula import Metric
from metrics_core.inference.evaluator import Evaluator, Keys
from metrics_core.inference.findings import FoldSpread
from metrics_core.inference.groups import named_members
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study, derived
from metrics_core.study.facets import FOLD, of_member


@derived
def over_folds(study: Study, evaluator: Evaluator, keys: Keys) -> Summary:
    """One model's `spreads`, with the notes on them. It is empty without a fold column."""
    names, outside = named_members(study, evaluator, FOLD)
    notes = [Message("note.no_fold", count=outside, rule=Rule.SEVERAL_MODELS)] if outside else []
    if not names:
        return Summary([], notes=notes)
    groups = evaluator.metric_groups(study)
    metrics = {one.metric.key: one.metric for g in groups for one in g.results_for(study, keys)}
    values: dict[str, dict[str, float]] = {key: {} for key in metrics}
    for code, name in names.items():
        fold = of_member(study, FOLD, code)
        for group in evaluator.metric_groups(fold):
            for result in group.results_for(fold, keys):
                if result.number is not None:
                    values.get(result.metric.key, {})[name] = result.number
    notes += _left_out(list(names.values()), {metrics[key]: one for key, one in values.items()})
    spreads = {key: _spread(list(one.values())) for key, one in values.items()}
    return Summary([], facts={"fold_count": len(names)}, notes=notes, spreads=spreads)


def _spread(values: Sequence[float]) -> FoldSpread:
    try:
        deviation = stdev(values) if values[1:] else None
    except OverflowError:
        deviation = None
    return FoldSpread(float(mean(values)) if values else None, deviation, len(values))


def _left_out(
    folds: Sequence[str], values: Mapping[Metric, Mapping[str, float]]
) -> Iterator[Message]:
    """A note for each set of folds in which some metrics are undefined."""
    by_folds: dict[tuple[str, ...], list[Message]] = {}
    for metric, defined in values.items():
        if 0 < len(defined) < len(folds):
            undefined = tuple(fold for fold in folds if fold not in defined)
            by_folds.setdefault(undefined, []).append(metric.name)
    for undefined, metrics in by_folds.items():
        about = {"folds": listed(undefined), "count": len(undefined), "metrics": metrics}
        yield Message("note.undefined_in_folds", **about, rule=Rule.SEVERAL_MODELS)
