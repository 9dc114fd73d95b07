"""The recipe for the whole site."""

import os
import tempfile
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from metrics_core.practice.address import PRACTICE_PATH
from metrics_core.problems import Message
from metrics_core.publish.lessons.course import Course, lessons, read_course
from metrics_core.publish.lessons.document import Document
from metrics_core.publish.lessons.links import Link, check_links, withheld_warnings
from metrics_core.publish.runtime.bundle import add_runtime
from metrics_core.publish.site import demos, pages
from metrics_core.publish.site.assets import add_assets
from metrics_core.publish.site.courses import read_documents, write_course
from metrics_core.publish.site.offline import add_service_worker
from metrics_core.publish.site.output import check_output, replace_output
from metrics_core.publish.site.practice import practice_page
from metrics_core.tasks import calculators
from metrics_core.views.translator import LANGUAGES


def build_site(
    out: Path, base_url: str | None = None, content: Path | None = None
) -> list[Message]:
    """Builds the site with the pages in `content`, and gives the warnings about those pages.

    `out` is unchanged unless all succeeds.
    """
    check_output(out, content)
    courses = [lessons()] if content is None else [lessons(), read_course(content)]
    # Read first, so that a mistake is reported without the wait for the runtime.
    documents = {course: read_documents(course) for course in courses}
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "site")
        built.mkdir()
        _write_site(built, base_url and base_url.rstrip("/") + "/", documents)
        replace_output(out, built)
    return withheld_warnings(_links(documents))


def _links(courses: Mapping[Course, list[Document]]) -> list[Link]:
    return [link for document in chain(*courses.values()) for link in document.links]


def _write_site(out: Path, base_url: str | None, courses: Mapping[Course, list[Document]]) -> None:
    def write(path: str, html: str) -> None:
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_text(html, encoding="utf-8", newline="\n")

    site = pages.Site(add_assets(out), add_runtime(out), base_url, _report_url(), list(courses))
    for language in LANGUAGES:
        for task in calculators():
            write(f"{language}/{task.path}index.html", pages.task_page(site, task, language, out))
        write(f"{language}/{pages.CONVENTIONS}index.html", pages.conventions_page(site, language))
        write(f"{language}/{PRACTICE_PATH}index.html", practice_page(site, language))
        for path, html in demos.demo_pages(site, language, out).items():
            write(path, html)
    write("index.html", pages.root_page(site))
    write("404.html", pages.missing_page(site))
    for course, documents in courses.items():
        write_course(site, course, documents, out)
    check_links(_links(courses), out)
    add_service_worker(out)


def _report_url() -> str | None:
    """The issue tracker of the repository that publishes the site, if the build runs in one."""
    if not (repository := os.environ.get("GITHUB_REPOSITORY")):
        return None
    server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
    return f"{server}/{repository}/issues/new?title={quote('Metric Cards: wrong result')}"
