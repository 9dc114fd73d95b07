"""Guesses which column holds the truth, and which the predictions."""
