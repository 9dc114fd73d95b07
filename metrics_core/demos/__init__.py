"""The live demonstrations: pages with fixed data, moved only by sliders.

Each has four regions: controls, sentence, figures and working.
"""

from collections.abc import Callable, Mapping

from metrics_core.views.page.layout import Page

DEMO_PATH = "learn/demos/{}/"


def _twenty_samples() -> Page:
    from metrics_core.demos.twenty_samples import PAGE

    return PAGE


def _pairs_and_area() -> Page:
    from metrics_core.demos.pairs_and_area import PAGE

    return PAGE


def _prevalence() -> Page:
    from metrics_core.demos.prevalence import PAGE

    return PAGE


def _one_error() -> Page:
    from metrics_core.demos.one_error import PAGE

    return PAGE


# By each one's address, in the order in which they are taught.
DEMOS: Mapping[str, Callable[[], Page]] = {
    "twenty-samples": _twenty_samples,
    "pairs-and-area": _pairs_and_area,
    "prevalence": _prevalence,
    "one-error": _one_error,
}
