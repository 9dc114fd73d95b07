"""The closed forms as cards: DeLong's for the AUC and its difference, and one other metric's."""

from collections.abc import Sequence

from metrics_core.formula import Result
from metrics_core.study import Study, settings
from metrics_core.views.components import Box, Caption, Card, Cards, Content, Field
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

WORKED = settings.text("worked_metric")


def arithmetic(study: Study, evidence: Evidence, t: Translator) -> Content:
    first, parts = setup.shown_models(study, evidence)[0], []
    intervals, metrics = first.summary.intervals, setup.offered(study, evidence)
    if "auc" in intervals and intervals["auc"].method == "delong" and intervals["auc"].working:
        title = t("compare.working.delong", name=first.title)
        parts.append(_part(title, intervals["auc"].working))
    for comparison in setup.shown_comparisons(study, evidence):
        one = comparison.differences.get("auc")
        if one and one.test and one.interval and one.interval.working:
            steps = [*one.interval.working, *one.test.working[1:]]
            ours, theirs = comparison.titles
            parts.append(_part(t("compare.working.paired", first=ours, second=theirs), steps))
    worked = {
        key: metric_name(metrics[key], t)
        for key, one in intervals.items()
        if one.working and one.method != "delong"
    }
    if worked:
        preferred = study[WORKED], setup.shown_key(study, evidence), "recall", *worked
        key = next(key for key in preferred if key and key in worked)
        menu = Field(WORKED.name, t("evidence.metric"), "menu", key, list(worked.items()))
        about = {"metric": worked[key], "name": first.title, "method": intervals[key].method_name}
        title = t(
            f"compare.working.{'wilson' if intervals[key].method == 'wilson' else 'other'}", **about
        )
        parts.append(_part(title, intervals[key].working, menu if len(worked) > 1 else ""))
    return parts


def _part(title: str, steps: Sequence[Result], menu: Content = "") -> Content:
    cards = Box("cards", Cards([Card(step, lesson="baselines-intervals-groups") for step in steps]))
    return Box("evidence-working", [Caption(title, controls=menu), cards])
