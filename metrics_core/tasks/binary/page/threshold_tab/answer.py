"""The sentence that the Threshold tab opens on."""

from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.study import Study, attempt
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.options import COST_UNIT
from metrics_core.tasks.binary.page.mode import counts, from_scores
from metrics_core.tasks.binary.page.threshold_tab.cards import costs_in_use
from metrics_core.tasks.binary.page.threshold_tab.form import check_costs_and_limits
from metrics_core.tasks.binary.threshold import signed_threshold
from metrics_core.views.components import Content, Remark
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    """What the threshold in use does, what that costs, and whether another was chosen."""
    tp, fp, fn, _ = matrix = counts(study)
    is_sound, has_scores = attempt(check_costs_and_limits, study), from_scores(study)
    chosen = attempt(choosing.chosen, study) if is_sound and has_scores else None
    is_chosen = chosen is not None and chosen.signed_score == signed_threshold(study)
    where = "at_the_choice" if is_chosen else "at_the_slider" if has_scores else "as_given"
    sentences = [
        t(
            f"answer.alerts.{where}",
            alerts=t("answer.alert_count", count=tp + fp, size=count_text(tp + fp)),
            share=percent_text((tp + fp) / (sum(matrix) or 1)),
            tp=count_text(tp),
            positives=t("answer.positives", count=tp + fn, size=count_text(tp + fn)),
        )
    ]
    costs = costs_in_use(study) if is_sound else []
    if costs and costs[0].number is not None:
        cost = f"{value_text(costs[0], t)} {study[COST_UNIT] or ''}".strip()
        sentences.append(t("answer.cost", cost=cost))
    if chosen is not None and not is_chosen:
        sentences.append(t("answer.chosen_elsewhere"))
    return Remark(t.paragraph(sentences), "answer")
