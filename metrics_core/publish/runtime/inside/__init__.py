"""Code that runs inside Pyodide, in the build or the browser. CPython only reads it as text."""
