"""Which column holds the truth, and which the predictions."""
