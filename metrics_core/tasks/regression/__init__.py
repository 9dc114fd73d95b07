"""Predicted numbers against true ones."""
