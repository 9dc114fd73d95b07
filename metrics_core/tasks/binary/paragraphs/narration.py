"""The binary task's sentences in both paragraphs and in the report's conclusion."""

import math
from collections.abc import Iterator, Sequence

from metrics_core.formula.numbers import count_text, full_text, intermediate_text
from metrics_core.inference.models import Evaluated
from metrics_core.metrics.binary.confusion import RECALL, SPECIFICITY
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.facets import is_combined
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.split import part_name
from metrics_core.tasks.binary import calibration, options
from metrics_core.tasks.binary.combination.findings import Combination
from metrics_core.tasks.binary.decisions.ledgers import costs_given, has_costs
from metrics_core.tasks.binary.page.mode import counts, from_probabilities, from_scores, from_table
from metrics_core.tasks.binary.paragraphs import combination, thresholds
from metrics_core.tasks.binary.partial import partial_range
from metrics_core.tasks.binary.results import notes, raw_counts
from metrics_core.tasks.binary.sample import all_roles, labels, sample
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.outline import Narration
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.translator import Translator

_RATES, _PREDICTIVE_VALUES = ("recall", "specificity"), ("precision", "npv")
_PARTIAL = ("partial_auc", "partial_auc_standardised")


def methods(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    if not from_table(study):
        tp, fp, fn, tn = counts(study)
        yield t("methods.counts", positives=count_text(tp + fn), negatives=count_text(fp + tn))
        yield costs(study, t)
        return
    yield merging(study, t)
    about = {"column": all_roles(study).label.name, "name": labels(study)[0].positive}
    if means := study[options.POSITIVE_MEANS]:
        yield t("methods.positive_means", **about, means=means)
    else:
        yield t("methods.positive", **about)
    yield reweighting(study, t)
    if from_scores(study):
        markers = [one for one in estimates.models if not is_combined(one.study)]
        yield t("methods.auc", names=estimates.names(markers))
        yield t("methods.ap") if "ap" in estimates.keys else ""
        yield t("methods.partial", range=limits) if (limits := _partial_range(study, t)) else ""
    yield from combination.methods(estimates)
    yield from thresholds.origins(estimates)
    yield t("methods.at_threshold" if from_scores(study) else "methods.of_decisions")
    yield thresholds.methods_of_interval(estimates)
    if from_probabilities(study):
        binning = Message(f"methods.binning.{study[options.BINNING]}")
        bins = len(calibration.bins(study))
        yield t("methods.calibration", bins=bins, binning=binning, floor=study[LOG_FLOOR])
    yield costs(study, t)


def reweighting(study: Study, t: Translator) -> str:
    applied = sample(study).reweighting if from_table(study) else None
    return t("methods.reweighted", **applied.target.numbers()) if applied else ""


def merging(study: Study, t: Translator) -> str:
    return "".join(t.say(note) for note in notes(study) if note.key == "note.aggregated")


def costs(study: Study, t: Translator) -> str:
    def worded(cost: float | str) -> Message:
        if isinstance(cost, str):
            return Message("report.cost.column", column=cost)
        return Message("report.cost.amount", amount=f"{full_text(cost)} {unit}".strip())

    unit = study[options.COST_UNIT] or ""
    if not has_costs(study):
        return ""
    miss, false_alarm, *alert = map(worded, costs_given(study).values())
    sentences = [t("report.costs", miss=miss, false_alarm=false_alarm)]
    return t.paragraph([*sentences, *(t("report.alert_cost", alert=one) for one in alert)])


def _beside(study: Study) -> Sequence[str]:
    return ("auc", *_RATES, *_PREDICTIVE_VALUES, *_PARTIAL, "brier")


def _kinds(study: Study, t: Translator) -> str:
    tp, fp, fn, tn = (raw_counts(study) if from_table(study) else None) or counts(study)
    return t("results.classes", positives=count_text(tp + fn), negatives=count_text(fp + tn))


def _partial_range(study: Study, t: Translator) -> str:
    if (part := partial_range(study)) is None:
        return ""
    if part.of_recall:
        return t("results.partial.recall", low=intermediate_text(100 * part.limit))
    return t("results.partial.specificity", low=intermediate_text(100 - 100 * part.limit))


def _details(estimates: Estimates) -> Iterator[str]:
    prose, listed = estimates.prose, estimates.evaluated()
    if len(listed) > MOST_LISTED:
        return
    yield from _of_scores(estimates, listed)
    if not listed[1:]:
        yield prose.sentence(
            _at_threshold(estimates, listed[0], (*_RATES, *_PREDICTIVE_VALUES), True)
        )
    elif all(from_scores(one.study) and math.isfinite(threshold(one.study)) for one in listed):
        yield prose.sentence(_at_thresholds(estimates, listed))
    else:
        yield prose.sentence(*(_at_threshold(estimates, one, _RATES, False) for one in listed))
    yield from (thresholds.interval(estimates, one) for one in listed if from_scores(one.study))


def _of_scores(estimates: Estimates, listed: Sequence[Evaluated]) -> Iterator[str]:
    """The metrics that need no threshold, apart from the main one."""
    prose, t = estimates.prose, estimates.prose.t
    yield (
        prose.sentence(estimates.values_of("auc", listed)) if estimates.metric.key != "auc" else ""
    )
    if areas := [said for key in _PARTIAL if (said := estimates.values_of(key, listed))]:
        limits = _partial_range(estimates.study, t)
        yield prose.sentence(t("results.partial.areas", range=limits, clause=prose.clauses(areas)))
    if estimates.metric.key != "brier" and all(from_probabilities(one.study) for one in listed):
        yield prose.sentence(estimates.values_of("brier", listed))


def _at_threshold(
    estimates: Estimates, model: Evaluated, keys: Sequence[str], bounded: bool
) -> str:
    """A clause with the model's threshold and its rates there."""
    t, study = estimates.prose.t, model.study
    others = [key for key in keys if key != estimates.metric.key or estimates.models[1:]]
    rates = estimates.each_metric(model, others, bounded=bounded)
    if not from_scores(study):
        return (
            t("results.of_model", name=estimates.name(model), rates=rates)
            if estimates.models[1:]
            else rates
        )
    key = "results.flagging_nothing" if math.isinf(threshold(study)) else "results.at_threshold"
    return t(key, name=estimates.name(model), rule=thresholds.rule(estimates, model), rates=rates)


def _at_thresholds(estimates: Estimates, listed: Sequence[Evaluated]) -> str:
    """A clause with several models' thresholds, and then each rate of them all in turn."""
    prose, rates = estimates.prose, []
    for metric in (RECALL, SPECIFICITY):
        values = prose.listed(prose.value(one.summary, metric.key) for one in listed)
        rates.append(prose.t("results.in_turn", metric=prose.metric(metric), values=values))
    rules = prose.listed(thresholds.rule(estimates, one) for one in listed)
    return prose.t("results.thresholds", rules=rules, rates=prose.clauses(rates))


def _gist(estimates: Estimates) -> str:
    return estimates.prose.sentence(
        _at_threshold(estimates, estimates.evaluated()[0], _RATES, False)
    )


def _of_fits(estimates: Estimates, in_full: bool) -> Iterator[str]:
    prose, value = estimates.prose, combination.value(estimates, in_full=in_full)
    if not in_full:
        yield prose.sentence(value, *combination.tests(estimates, in_full=False))
        return
    yield combination.equation(estimates)
    for model in estimates.evaluated(nested=True):
        yield prose.sentence(value, _at_threshold(estimates, model, _RATES, False))
        yield from _of_scores(estimates, [model])
        yield thresholds.interval(estimates, model)
    yield prose.sentence(*combination.tests(estimates, in_full=True))


def _caveats(estimates: Estimates) -> Iterator[str]:
    t, origins = estimates.prose.t, thresholds.by_origin(estimates)
    if "default" in origins:
        listed = origins["default"]
        yield t("results.default_threshold", names=estimates.names(listed), count=len(listed))
    is_fitted = any(estimates.evaluator.why_untested(one.study) for one in estimates.models)
    causes = [
        name for name, applies in (("threshold", "all" in origins), ("fit", is_fitted)) if applies
    ]
    if (
        isinstance(fit := combination.fit_of(estimates.study), Combination)
        and fit.part
        and not is_fitted
    ):
        yield t("results.optimistic.on_part", part=part_name(fit.part))
    if causes:
        yield t(f"results.optimistic.{'_and_'.join(causes)}", count=len(origins.get("all", ())))


NARRATION = Narration(_beside, _RATES, _kinds, _details, _gist, _of_fits, _caveats)
