"""The fold at the foot of the Metrics tab: Gini, and the area under a part of the ROC curve."""

from metrics_core.study import Study, attempt
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.options import PARTIAL_FPR, PARTIAL_RECALL
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.views.components import Card, Cards, Content, Field, field, fragment
from metrics_core.views.translator import Translator


def range_fields(study: Study, t: Translator) -> list[Field]:
    """The two limits. Only one can be given, so each clears the other."""
    pairs = (PARTIAL_FPR, PARTIAL_RECALL), (PARTIAL_RECALL, PARTIAL_FPR)
    return [field(study, t, own)._replace(clears=other.name) for own, other in pairs]


def fields(study: Study, t: Translator) -> Content:
    # Kept in view while the table is refused, as they may be what settles it.
    return "" if attempt(from_scores, study) is False else range_fields(study, t)


def compare_fold(study: Study, t: Translator) -> Content:
    """The same limits among the Compare tab's options."""
    if not attempt(from_scores, study):
        return ""
    limits = [one._replace(id=f"compare-{one.name}") for one in range_fields(study, t)]
    return fragment(
        "options", id="partial-options", title=t("metric.partial_auc.name"), fields=limits
    )


def cards(study: Study, t: Translator) -> Cards:
    if not from_scores(study):
        return Cards([])
    shown: list[Card] = []
    if study[PARTIAL_FPR] is not None or study[PARTIAL_RECALL] is not None:
        # Imported only now, to keep the page's start short.
        from metrics_core.tasks.binary import partial

        if part := partial.partial_range(study):
            shown += (Card(area, t.say(partial.described(part))) for area in partial.areas(study))
    return Cards([*shown, Card(results.areas_with_gini(study)[-1], size="wide")], bounded=True)
