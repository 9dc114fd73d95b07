"""Several classes: from label pairs, from per-class probabilities, or from a matrix."""
