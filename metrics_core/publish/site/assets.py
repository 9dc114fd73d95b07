"""Scripts, styles and examples, in a folder named after their content."""

from pathlib import Path

from metrics_core.publish.runtime.cache import fingerprint
from metrics_core.views.css import lowered
from metrics_core.views.resources import SITE, stylesheet

# The worker's source is part of the runtime, and the others belong to other kinds of page.
_NOT_MODULES = ("worker", "language", "lesson", "demo")


def add_assets(out: Path) -> str:
    """Writes the assets and returns their folder, whose hashed name defeats stale caches."""
    static = SITE / "static"
    files = {p.relative_to(static).as_posix(): p.read_bytes() for p in static.rglob("*.*")}
    files |= {p.relative_to(SITE).as_posix(): p.read_bytes() for p in SITE.glob("examples/*/*.csv")}
    files["site.css"] = lowered(stylesheet()).encode()
    folder = f"assets/{fingerprint(files)}/"
    for name, content in files.items():
        target = out / folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    return folder


def page_modules() -> list[str]:
    """The scripts that each page preloads, so that the browser fetches them together."""
    names = (path.name for path in SITE.glob("static/js/*.js"))
    return sorted(name for name in names if not name.startswith(_NOT_MODULES))


def page_features() -> list[str]:
    return sorted(path.name for path in SITE.glob("static/js/features/*.js"))
