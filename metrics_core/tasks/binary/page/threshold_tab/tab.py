"""The regions of the Threshold tab."""

from metrics_core.tasks.binary.page.threshold_tab import (
    answer,
    cards,
    choice,
    deciles,
    form,
    gains,
    trade_offs,
)
from metrics_core.views.page.layout import Regions, Tab

_RESULTS: Regions = {
    "decision-choice": choice.choice,
    "decision-slider": choice.slider_status,
    "decision-interval-tick": choice.interval_tick,
    "decision-interval": choice.interval,
    "decision-cost-notes": cards.cost_notes,
    "decision-cost-cards": cards.cost_cards,
    "decision-intervals-tick": cards.intervals_tick,
    "decision-todays-cards": cards.todays_cards,
    "decision-near-best": choice.near_best,
    "decision-reference-cards": cards.reference_cards,
    "decision-rule": choice.rule,
}

TAB = Tab(
    regions={
        "decision-answer": answer.answer,
        "decision-problem": form.problem,
        **{name: form.unless_refused(draw) for name, draw in _RESULTS.items()},
        "decision-cost": trade_offs.COST,
        "decision-rates": trade_offs.RATES,
        "decision-prevalence-cards": cards.prevalence_cards,
        "decision-worth-cards": cards.worth_cards,
        "decision-benefit-card": cards.benefit_card,
        "decision-ks-card": cards.ks_card,
        "decision-gini-card": deciles.gini_card,
        "deciles": deciles.section,
        "decision-gains": gains.GAINS,
        "decision-lift": gains.LIFT,
        "decision-benefit": gains.BENEFIT,
    },
    inputs={
        "decision-fields": form.decision_fields,
        "decision-prevalence-field": form.prevalence_field,
    },
    exports={"thresholds": choice.thresholds_file, "rule": choice.rule_file},
)
