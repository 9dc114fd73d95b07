"""Evaluate a model's predictions, with the working shown."""
