"""Metrics of predicted probabilities: log loss, the Brier score and calibration."""
