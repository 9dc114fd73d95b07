"""Metrics of two classes: at one threshold, and over all thresholds."""
