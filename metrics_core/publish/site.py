"""The recipe for the whole site."""

import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import quote

from metrics_core.problems import Message, Refusal
from metrics_core.publish import demos, pages
from metrics_core.publish.assets import add_assets
from metrics_core.publish.offline import add_service_worker
from metrics_core.publish.runtime import add_runtime
from metrics_core.views.calculator import PATHS
from metrics_core.views.words import LANGUAGES

# Marks a folder as an earlier build, which is the only kind that may be replaced.
_MARKER = ".metric-cards"


def build_site(out: Path, base_url: str | None = None) -> None:
    """`out` is left as it was unless the whole build succeeds."""
    if out.exists() and any(out.iterdir()) and not (out / _MARKER).is_file():
        raise Refusal(Message("problem.foreign_folder", folder=str(out)))
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "site")
        built.mkdir()
        _write_site(built, base_url and base_url.rstrip("/") + "/")
        _empty(out)
        shutil.copytree(built, out, dirs_exist_ok=True)


def _write_site(out: Path, base_url: str | None) -> None:
    def write(path: str, html: str) -> None:
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_text(html, encoding="utf-8", newline="\n")

    site = pages.Site(add_assets(out), add_runtime(out), base_url, _report_url())
    for language in LANGUAGES:
        for name, path in PATHS.items():
            write(f"{language}/{path}index.html", pages.calculator_page(site, name, language))
        write(f"{language}/{pages.CONVENTIONS}index.html", pages.conventions_page(site, language))
        for path, html in demos.demo_pages(site, language).items():
            write(path, html)
    write("index.html", pages.root_page(site))
    write("404.html", pages.missing_page(site))
    write(_MARKER, "")
    add_service_worker(out)


def _empty(folder: Path) -> None:
    """Hidden entries stay: a build writes none, so they are the user's, such as `.git`."""
    for entry in folder.glob("[!.]*"):
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()


def _report_url() -> str:
    """The issue tracker of the repository that publishes the site; elsewhere, a draft e-mail."""
    title = quote("Metric Cards: wrong result")
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        return f"{server}/{repository}/issues/new?title={title}"
    return f"mailto:?subject={title}"
