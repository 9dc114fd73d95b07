"""From scores to a decision: costs, limits and the choice of a threshold (rules 19 and 20)."""
