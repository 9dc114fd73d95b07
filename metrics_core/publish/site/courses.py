"""A course as pages of the site: an index, and each page with links to its neighbours."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.course import Course, Page
from metrics_core.publish.lessons.document import CONTENTS, Document, read_document
from metrics_core.publish.lessons.mistakes import Place, together
from metrics_core.publish.site.pages import Site, render_page
from metrics_core.views.templating import environment
from metrics_core.views.translator import LANGUAGES, Translator, translator


def read_documents(course: Course) -> list[Document]:
    """Each language's index and then its pages. Refuses with the first mistake of every page."""
    documents, mistakes = [], []
    for language, pages in course.pages.items():
        listed = []
        for page in pages:
            try:
                listed += [_titled(course, page)] if page.path != course.path else []
            except Refusal as mistake:
                mistakes.append(mistake)
        try:
            documents += [_index(course, language, listed), *listed]
        except Refusal as mistake:
            mistakes.append(mistake)
    if mistakes:
        raise together(mistakes)
    return documents


def write_course(site: Site, course: Course, documents: Sequence[Document], out: Path) -> None:
    """Call it after our own pages are written, so that it can refuse to replace one."""
    for page, html in _pages(site, course, documents):
        target = out / page.language / page.path / "index.html"
        if target.exists():
            place = course.declared if page.path == course.path else Place(page.file)
            raise place.mistake(Message("content.overwrites", name=f"{page.language}/{page.path}"))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(html, encoding="utf-8", newline="\n")
    for link in (link for document in documents for link in document.links):
        if link.file:
            (out / link.target).parent.mkdir(exist_ok=True)
            (out / link.target).write_bytes(link.file.read_bytes())


def _pages(site: Site, course: Course, documents: Sequence[Document]) -> Iterator[tuple[Page, str]]:
    for language in course.pages:
        index, *listed = (one for one in documents if one.page.language == language)
        for number, document in enumerate([index, *listed]):
            page = document.page
            # Where a page has no translation, the other language leads to the nearest thing.
            counterparts = {
                other: next((p for p in (page.path, course.path) if course.has(other, p)), "")
                for other in LANGUAGES
            }
            yield (
                page,
                render_page(
                    site,
                    "lesson.html",
                    _words(page),
                    page.path,
                    title=document.title,
                    description=document.lead or document.title,
                    counterparts=counterparts,
                    document=document,
                    course=course,
                    index=index,
                    number=number,
                    count=len(listed),
                    previous=listed[number - 2] if number > 1 else None,
                    following=listed[number] if 0 < number < len(listed) else None,
                ),
            )


def _words(page: Page) -> Translator:
    return translator(page.language, home="../" * page.path.count("/"))


def _titled(course: Course, page: Page, contents: str | None = None) -> Document:
    document = read_document(course, page, _words(page), contents=contents)
    if not document.title:
        raise Place(page.file).mistake(Message("content.no_title"))
    return document


def _index(course: Course, language: str, listed: Sequence[Document]) -> Document:
    """Every page can be reached from it, whether or not its author asked for the list."""
    written = next((page for page in course.pages[language] if page.path == course.path), None)
    page = written or Page(course.root, language, course.path)
    template = environment().get_template("content/contents.html")
    contents = Markup(template.render(t=_words(page), documents=listed))
    if written:
        index = _titled(course, page, contents)
    else:
        title = course.titles[language]
        index = Document(page, title, "", Markup("<h1>{}</h1>\n").format(title), (), frozenset())
    return index if CONTENTS in index.directives else index._replace(html=index.html + contents)
