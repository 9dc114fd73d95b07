"""Intervals, paired tests, baselines and groups, for any task (rules 22 to 26)."""
