"""The binary calculator's page."""
