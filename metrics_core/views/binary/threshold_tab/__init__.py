"""The Threshold tab: from costs and limits to a threshold that can be deployed."""

from metrics_core.views.binary.threshold_tab import cards, choice, form, ranking, trade_offs
from metrics_core.views.calculator import Regions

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
    "decision-gains-chart": ranking.gains_figure,
    "decision-gains-marker": ranking.gains_marker,
    "decision-lift-chart": ranking.lift_figure,
    "decision-lift-marker": ranking.lift_marker,
    "decision-benefit-chart": ranking.benefit_figure,
    "decision-benefit-marker": ranking.benefit_marker,
}

EXPORTS = {"thresholds": choice.thresholds_file, "rule": choice.rule_file}
