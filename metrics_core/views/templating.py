"""The one Jinja environment, shared by the build, the browser and notebooks."""

from functools import cache

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from metrics_core.views.resources import template_loader
from metrics_core.views.translator import Translator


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


def fragment(name: str, t: Translator, /, **context: object) -> Markup:
    """Render `templates/fragments/<name>.html`."""
    return Markup(environment().get_template(f"fragments/{name}.html").render(context, t=t))
