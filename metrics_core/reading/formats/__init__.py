"""From bytes, text or Python columns to a table of cells."""
