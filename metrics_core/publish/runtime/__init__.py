"""Pyodide, and our code compiled into packs for it."""
