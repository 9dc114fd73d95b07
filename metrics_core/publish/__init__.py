"""Builds and serves the site. Nothing here is imported in the browser."""
