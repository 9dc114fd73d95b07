"""A calculator's page: its regions and tabs, and what it can be asked to do."""
