"""Where templates and messages come from: files natively, precompiled forms in the browser."""

import marshal
import sys
from collections.abc import Iterator, Mapping, MutableMapping
from importlib import import_module
from pathlib import Path
from typing import Any

import jinja2

# The module that `publish.runtime` generates for the browser.
PRECOMPILED = "_precompiled"
# The stylesheets that an exported figure is painted from.
PAINT = ("00-colours.css", "61-marks.css")
_IN_BROWSER = sys.platform == "emscripten" and "pack_importer" in sys.modules

_PACKAGE = Path(__file__).parent.parent
_ROOT = _PACKAGE / "_sources" if (_PACKAGE / "_sources").is_dir() else _PACKAGE.parent
SITE = _ROOT / "site"
TEMPLATES = _ROOT / "templates"


def template_loader() -> jinja2.BaseLoader:
    """The loader of templates. In the browser it holds only `fragments/`."""
    if _IN_BROWSER:
        return _PrecompiledLoader(import_module(PRECOMPILED).TEMPLATES)
    return jinja2.FileSystemLoader(TEMPLATES)


def stylesheet(name: str = "*.css") -> str:
    """The site's styles as written, or one file of them. The browser has only those in `PAINT`."""
    if _IN_BROWSER:
        return str(import_module(PRECOMPILED).STYLES[name])
    return "\n".join(path.read_text("utf-8") for path in sorted(SITE.glob(f"styles/{name}")))


def read_messages(language: str) -> dict[str, str]:
    """Every message of a language, by its dotted key."""
    if _IN_BROWSER:
        return dict(marshal.loads(import_module(PRECOMPILED).MESSAGES[language]))

    import tomllib

    messages: dict[str, str] = {}
    folder = SITE / language / "messages"
    for path in sorted(path for path in folder.iterdir() if path.suffix == ".toml"):
        for key, text in _flatten(tomllib.loads(path.read_text(encoding="utf-8"))):
            if key in messages:
                raise ValueError(f"{path}: the message {key} is defined twice")
            if not isinstance(text, str):
                raise ValueError(f"{path}: the message {key} is not a string")
            messages[key] = text
    return messages


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class _PrecompiledLoader(jinja2.BaseLoader):
    has_source_access = False

    def __init__(self, templates: Mapping[str, bytes]) -> None:
        self._templates = templates

    def list_templates(self) -> list[str]:
        return sorted(self._templates)

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        if name not in self._templates:
            raise jinja2.TemplateNotFound(name)
        code = marshal.loads(self._templates[name])
        return environment.template_class.from_code(environment, code, globals or {})
