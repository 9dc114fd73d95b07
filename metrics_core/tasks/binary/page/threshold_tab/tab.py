"""The regions of the Threshold tab."""

from metrics_core.tasks.binary.page.threshold_tab import cards, choice, form, gains, trade_offs
from metrics_core.views.page.calculator import Regions

INPUTS: Regions = {
    "decision-fields": form.decision_fields,
    "decision-prevalence-field": form.prevalence_field,
}

_RESULTS: Regions = {
    "decision-choice": choice.choice,
    "decision-slider": choice.slider_status,
    "decision-cost-chart": trade_offs.cost_figure,
    "decision-cost-marker": trade_offs.cost_marker,
    "decision-rates-chart": trade_offs.rates_figure,
    "decision-rates-marker": trade_offs.rates_marker,
    "decision-cost-notes": cards.cost_notes,
    "decision-cost-cards": cards.cost_cards,
    "decision-reference-cards": cards.reference_cards,
    "decision-rule": choice.rule,
}

REGIONS: Regions = {
    "decision-problem": form.problem,
    **{name: form.unless_mistyped(draw) for name, draw in _RESULTS.items()},
    "decision-prevalence-cards": cards.prevalence_cards,
    "decision-worth-cards": cards.worth_cards,
    "decision-benefit-card": cards.benefit_card,
    "decision-ks-card": cards.ks_card,
    "decision-gains-chart": gains.gains_figure,
    "decision-gains-marker": gains.gains_marker,
    "decision-lift-chart": gains.lift_figure,
    "decision-lift-marker": gains.lift_marker,
    "decision-benefit-chart": gains.benefit_figure,
    "decision-benefit-marker": gains.benefit_marker,
}

EXPORTS = {"thresholds": choice.thresholds_file, "rule": choice.rule_file}
