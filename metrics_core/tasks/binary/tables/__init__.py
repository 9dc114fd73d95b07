"""The tables that the page, the report and the terminal all print."""
