"""A table for a document or a spreadsheet."""
