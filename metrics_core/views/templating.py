"""The one Jinja environment, shared by the build, the browser and notebooks."""

from functools import cache

from jinja2 import Environment, StrictUndefined

from metrics_core.views.resources import template_loader


@cache
def environment() -> Environment:
    return Environment(
        loader=template_loader(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
