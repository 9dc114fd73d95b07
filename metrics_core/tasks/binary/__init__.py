"""Two classes: from scores, from predicted labels, or from four counts."""
