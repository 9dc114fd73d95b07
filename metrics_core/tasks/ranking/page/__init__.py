"""The ranking calculator's page."""
