"""The multilabel page."""
