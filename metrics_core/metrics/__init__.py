"""The arithmetic: one module for each family of metrics. No I/O, and no sentences."""
