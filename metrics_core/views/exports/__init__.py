"""Cards, tables and figures as files. The browser fetches this package apart from the start."""
