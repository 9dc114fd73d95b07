"""The live demonstrations: calculators with fixed data, moved only by sliders.

Each module has a `CALCULATOR` with four regions: controls, sentence, figures and working.
"""

# Each one's address under `learn/demos/`, in the order in which they are taught.
NAMES = ("twenty-samples", "pairs-and-area", "prevalence", "one-error")


def calculator_name(name: str) -> str:
    return f"demos.{name.replace('-', '_')}"
