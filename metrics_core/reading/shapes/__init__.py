"""Reshapes a table so that it has one row for each sample, and recognises a confusion matrix."""
