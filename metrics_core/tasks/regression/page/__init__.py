"""The regression calculator's page."""
