"""The closed forms as cards: DeLong's for the AUC and its difference, Wilson's for a share."""

from collections.abc import Sequence

from markupsafe import Markup

from metrics_core.formula import Result
from metrics_core.study import Study, derived, settings
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.fields import Field
from metrics_core.views.evidence import scope
from metrics_core.views.evidence.comparisons import compared
from metrics_core.views.evidence.models import entries
from metrics_core.views.formats.result_text import metric_name
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

WORKED = settings.text("worked_metric").for_page()


@derived
def arithmetic(study: Study, task: str, t: Translator) -> str:
    first, parts = entries(study, task)[0], []
    intervals, offered = first.summary.intervals, scope.offered(study, task)
    if "auc" in intervals and intervals["auc"].working:
        title = t("compare.working.delong", name=first.title)
        parts.append(_part(title, intervals["auc"].working, t))
    for comparison in compared(study, task):
        one = comparison.differences.get("auc")
        if one and one.test and one.interval and one.interval.working:
            steps = [*one.interval.working, *one.test.working[1:]]
            ours, theirs = comparison.titles
            parts.append(_part(t("compare.working.paired", first=ours, second=theirs), steps, t))
    shares = {
        key: metric_name(offered[key], t)
        for key, one in intervals.items()
        if one.method == "wilson"
    }
    if shares:
        preferred = study[WORKED], scope.shown_key(study, task), "recall", *shares
        key = next(key for key in preferred if key and key in shares)
        menu = Field(WORKED.name, t("evidence.metric"), "menu", key, list(shares.items()))
        title = t("compare.working.wilson", metric=shares[key], name=first.title)
        parts.append(_part(title, intervals[key].working, t, menu if len(shares) > 1 else None))
    return Markup().join(parts)


def _part(title: str, steps: Sequence[Result], t: Translator, menu: Field | None = None) -> Markup:
    cards = card_list([card(step, t) for step in steps], t)
    return fragment("evidence/working", t, title=title, cards=cards, menu=menu)
