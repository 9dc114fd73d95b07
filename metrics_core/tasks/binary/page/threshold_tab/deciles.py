"""The decile table, and Gini's card beside it."""

from metrics_core.problems import Rule
from metrics_core.study import Study
from metrics_core.tasks.binary.deciles import deciles
from metrics_core.tasks.binary.decisions import outcomes
from metrics_core.tasks.binary.page.mode import from_scores, needs_scores
from metrics_core.tasks.binary.results import areas_with_gini
from metrics_core.tasks.binary.tables.deciles import decile_table, first_band_sentence
from metrics_core.views.components import Box, Caption, Card, Cards, Content, Remark
from metrics_core.views.translator import Translator


@needs_scores
def section(study: Study, t: Translator) -> Content:
    return [Box("divider", Caption(t("deciles.title"))), table(study, t)]


def table(study: Study, t: Translator, *, private: bool = False) -> Content:
    """The table, under the sentence that reads its first band."""
    bands, overall = deciles(study), (outcomes.ks(study)[0], areas_with_gini(study)[-1])
    sentence = t.paragraph([first_band_sentence(bands, t), t("deciles.about")])
    shown = decile_table(bands, *overall, t, private=private)
    return Box("deciles", [Remark(sentence, "hint", rule=Rule.DECILES), shown])


def gini_card(study: Study, t: Translator) -> Content:
    return Cards([Card(areas_with_gini(study)[-1], size="wide")]) if from_scores(study) else ""
