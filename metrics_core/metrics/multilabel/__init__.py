"""Metrics of rows that each have a set of labels."""
