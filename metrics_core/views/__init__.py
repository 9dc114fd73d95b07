"""Results as HTML, SVG, text and JSON. The only code that knows a language."""
