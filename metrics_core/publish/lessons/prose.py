"""Our own Markdown that is part of a larger page: the conventions, and a calculator's answers."""

from pathlib import Path

from markupsafe import Markup

from metrics_core.publish.lessons.course import Course, Page
from metrics_core.publish.lessons.document import read_document
from metrics_core.publish.lessons.mistakes import Place
from metrics_core.views.resources import SITE
from metrics_core.views.translator import Translator


def prose(
    file: Path, t: Translator, path: str, *, in_sections: bool = False, **links: str
) -> Markup:
    """A file's HTML for the page at `path`. The text may use `links` as reference links."""
    course, page = Course(SITE, path, Place(file)), Page(file, t.language, path)
    return read_document(
        course, page, t, references=links, name_headings=False, in_sections=in_sections
    ).html
