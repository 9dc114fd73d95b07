"""The working of intervals and tests as cards: DeLong's for the AUC, and one other metric's."""

from collections.abc import Sequence

from metrics_core.formula import Result
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.models import estimates, models
from metrics_core.study import Study, settings
from metrics_core.views.components import Box, Caption, Card, Cards, Content, Field
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import fold
from metrics_core.views.evidence.metrics_table import shows_every_interval
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

WORKED = settings.text("worked_metric")

# Twelve models make 66 pairs, whose cards would all look alike.
_MOST_PAIRS = 6


def of_delong(study: Study, evidence: Evidence, t: Translator) -> Content:
    """DeLong's working, which does not follow the slider."""
    if "auc" not in setup.offered(study, evidence):
        return ""
    evaluator, parts = evidence.evaluator, []
    interval = estimates(study, evaluator, ("auc",)).intervals["auc"]
    if interval.method == "delong" and interval.working:
        title = t("compare.working.delong", name=models(study, evaluator)[0].title)
        parts.append(_part(title, interval.working))
    for comparison in comparisons(study, evaluator, ("auc",), True)[:_MOST_PAIRS]:
        one = comparison.differences.get("auc")
        if one and one.test and one.interval and one.interval.working:
            steps = [*one.interval.working, *one.test.working[1:]]
            ours, theirs = comparison.titles
            parts.append(_part(t("compare.working.paired", first=ours, second=theirs), steps))
    # One pair's working is part of its answer. More would fill the page with cards that look alike.
    return fold("delong-working", t("compare.working.all"), parts) if parts[2:] else parts


def of_one_metric(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The working of one other interval in the table of the first model's metrics."""
    if not shows_every_interval(study, evidence):
        return ""
    first, metrics = setup.shown_models(study, evidence)[0], setup.offered(study, evidence)
    intervals = first.summary.intervals
    worked = {
        key: metric_name(metrics[key], t)
        for key, one in intervals.items()
        if one.working and one.method != "delong"
    }
    if not worked:
        return ""
    preferred = study[WORKED], setup.shown_key(study, evidence), "recall", *worked
    key = next(key for key in preferred if key and key in worked)
    menu = Field(WORKED.name, t("evidence.metric"), "menu", key, list(worked.items()))
    about = {"metric": worked[key], "name": first.title, "method": intervals[key].method_name}
    kind = "wilson" if intervals[key].method == "wilson" else "other"
    title = t(f"compare.working.{kind}", **about)
    return _part(title, intervals[key].working, menu if len(worked) > 1 else "")


def _part(title: str, steps: Sequence[Result], menu: Content = "") -> Content:
    cards = Box("cards", Cards([Card(step, lesson="baselines-intervals-groups") for step in steps]))
    return Box("evidence-working", [Caption(title, controls=menu), cards])
