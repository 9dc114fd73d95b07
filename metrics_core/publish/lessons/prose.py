"""Our own Markdown that is part of a larger page: the conventions, and a calculator's answers."""

from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from metrics_core.publish.lessons.course import Course, Page
from metrics_core.publish.lessons.document import Document, read_document
from metrics_core.publish.lessons.mistakes import Place
from metrics_core.views.resources import SITE
from metrics_core.views.translator import Translator


def prose(file: Path, t: Translator, path: str, *, in_sections: bool = False) -> Markup:
    """A file's HTML for the page at `path`."""
    return prose_document(file, t, path, in_sections=in_sections).html


def prose_document(
    file: Path,
    t: Translator,
    path: str,
    *,
    in_sections: bool = False,
    references: Mapping[str, str] | None = None,
) -> Document:
    """A file as part of the page at `path`. `references` are named links that the text may use."""
    course, page = Course(SITE, path, Place(file)), Page(file, t.language, path)
    return read_document(
        course, page, t, references=references, name_headings=False, in_sections=in_sections
    )
