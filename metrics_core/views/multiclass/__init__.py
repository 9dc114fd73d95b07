"""The multiclass page."""
