"""The printers, one for each format."""
