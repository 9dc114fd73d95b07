"""Ranked lists, cut at K: one list, or one for each query."""
