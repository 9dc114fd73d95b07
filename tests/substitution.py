"""Reads a printed substitution back as arithmetic, knowing nothing of how it was printed."""

import math
import re

from metrics_core.formula import Undefined
from metrics_core.views.result_text import steps_text
from metrics_core.views.translator import translator

_REWRITES = [
    ("×", "*"),
    ("²", "**2"),
    ("log₂", "log2"),
    (r"√([\d.]+)", r"sqrt(\1)"),
    ("√", "sqrt"),
    (r"\|([^|]+)\|", r"abs(\1)"),
    ("%$", ""),
]
_FUNCTIONS = {"sqrt": math.sqrt, "abs": abs, "exp": math.exp, "ln": math.log, "log2": math.log2}
_FUNCTIONS |= {"min": min, "max": max}


def evaluate_text(text):
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return eval(text, {"__builtins__": {}}, _FUNCTIONS)


def check_working(result, tolerance=1e-4):
    """Every step, and the rounded value, must come back to the value, within their rounding."""
    *steps, shown = steps_text(result, translator("en")).split(" = ")
    if isinstance(result.value, Undefined):
        assert shown == "undefined"
        return
    for step in [*steps, shown]:
        if "…" not in step:
            value = evaluate_text(step)
            assert math.isclose(value, result.value, rel_tol=tolerance, abs_tol=tolerance), step
