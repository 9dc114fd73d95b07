"""Turns tables of other shapes into one with a row for each sample, and knows a matrix."""
