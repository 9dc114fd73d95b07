"""Table and settings in, results out: the one place that joins reading and metrics."""
