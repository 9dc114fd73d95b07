"""Metrics of ranked lists, cut at rank K."""
