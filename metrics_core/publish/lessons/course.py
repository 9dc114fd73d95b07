"""Finds the pages of a course, which is a folder of Markdown files."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.front_matter import split_front_matter
from metrics_core.publish.lessons.mistakes import Place, at, unknown
from metrics_core.views.resources import SITE
from metrics_core.views.translator import LANGUAGES, translator

_CONFIG = "course.toml"
_KEYS = ("title", "address", "language")
_ADDRESS = re.compile(r"[a-z0-9][a-z0-9_-]*")
_LEADING_NUMBER = re.compile(r"^\d+[-_. ]+(?=.)")
_CHINESE = re.compile("[\u4e00-\u9fff]")
# A repository's own files, which may stand at the top of the folder.
_NOT_PAGES = ("readme", "license", "licence", "contributing", "changelog")
_PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")


class Page(NamedTuple):
    """A Markdown page. `path` is its address under its language, ending in a slash."""

    file: Path
    language: str
    path: str


@dataclass(frozen=True, eq=False)
class Course:
    """A course's pages and titles, by language.

    An index is a page only if one was written. `declared` is where the address was set.
    """

    root: Path
    path: str
    declared: Place
    titles: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, list[Page]] = field(default_factory=dict)

    def page_from(self, file: Path) -> Page | None:
        every = (page for pages in self.pages.values() for page in pages)
        return next((page for page in every if page.file.resolve() == file.resolve()), None)

    def has(self, language: str, path: str) -> bool:
        pages = self.pages.get(language, [])
        return bool(pages) and (path == self.path or any(page.path == path for page in pages))

    def may_copy(self, file: Path) -> bool:
        """Whether a file that is no page may be published. Editors keep pictures in `_images`."""
        suffix, name = file.suffix.lower(), file.resolve().relative_to(self.root.resolve())
        return suffix in _PICTURES or not (suffix == ".md" or _is_hidden(name))

    def find(self, name: str, beside: Path) -> Path | None:
        """The named file beside a page, or else at the top of the course."""
        if "\0" in name or not _is_inside(beside.parent / name, self.root):
            raise Refusal(Message("content.outside", name=name, folder=str(self.root)))
        places = (beside.parent / name, self.root / name)
        return next((p for p in places if _is_inside(p, self.root) and p.is_file()), None)


def lessons() -> Course:
    """The site's own course."""
    titles = {language: translator(language)("page.learn.link") for language in LANGUAGES}
    pages = {
        language: _pages(SITE, SITE / language / "learn", "**/*", language, "learn/")
        for language in LANGUAGES
    }
    return Course(SITE, "learn/", Place(SITE), titles, pages)


def read_course(root: Path) -> Course:
    """The course in a folder: a subfolder for each language, or one language at the top."""
    if not root.is_dir():
        raise Refusal(Message("content.no_folder", folder=str(root)))
    config, places = _read_config(root)
    path = f"{config.get('address', 'course')}/"
    top_files = _markdown_files(root, root, "*")
    if folders := [language for language in LANGUAGES if (root / language).is_dir()]:
        if top_files:
            raise Place(top_files[0]).mistake(Message("content.loose_page"))
        pages = {name: _pages(root, root / name, "**/*", name, path) for name in folders}
    else:
        language = config.get("language") or _language_of(root, top_files)
        pages = {language: _pages(root, root, "*", language, path)}
    pages = {language: pages[language] for language in pages if pages[language]}
    if not pages:
        raise Refusal(Message("content.no_pages", folder=str(root)))
    title = config.get("title", {})
    titles = {
        language: title.get(language) or next(iter(title.values()), root.resolve().name)
        for language in pages
    }
    return Course(root, path, places.get("address", Place(root / _CONFIG)), titles, pages)


def read_text(file: Path, root: Path) -> str:
    if not _is_inside(file, root):
        raise Place(file).mistake(Message("content.outside", name=file.name, folder=str(root)))
    content = file.read_bytes().removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        place = Place(file, content.count(b"\n", 0, error.start) + 1)
        raise place.mistake(Message("content.not_utf8")) from None


def _is_inside(path: Path, root: Path) -> bool:
    # Symbolic links are followed, so that none can publish a file from elsewhere.
    return Path(os.path.realpath(path)).is_relative_to(root.resolve())


def _is_hidden(name: Path) -> bool:
    return any(part.startswith((".", "_")) for part in name.parts)


def _markdown_files(root: Path, folder: Path, pattern: str) -> list[Path]:
    def is_page(file: Path) -> bool:
        return (
            file.suffix.lower() == ".md"
            and file.is_file()
            and file.name.lower().partition(".")[0] not in _NOT_PAGES
            and not _is_hidden(file.relative_to(folder))
            and not split_front_matter(read_text(file, root)).is_draft
        )

    def natural_order(file: Path) -> list[int | str]:
        parts = re.split(r"(\d+)", file.as_posix())
        return [int(part) if index % 2 else part for index, part in enumerate(parts)]

    return sorted(filter(is_page, folder.glob(pattern)), key=natural_order)


def _pages(root: Path, folder: Path, pattern: str, language: str, path: str) -> list[Page]:
    pages: dict[str, Page] = {}
    for file in _markdown_files(root, folder, pattern):
        names = [_slug(name) for name in file.relative_to(folder).with_suffix("").parts]
        if "" in names:
            raise Place(file).mistake(Message("content.bad_name"))
        if names[-1] == "index":
            names.pop()
        page = Page(file, language, path + "".join(f"{name}/" for name in names))
        if (first := pages.setdefault(page.path, page)) is not page:
            raise Place(file).mistake(Message("content.same_address", other=str(first.file)))
    return list(pages.values())


def _slug(name: str) -> str:
    """A file name as part of an address.

    >>> [_slug(name) for name in ("01-top-k", "Week 2?", "3 作业")]
    ['top-k', 'week-2', '作业']
    """
    return re.sub(r"[^\w]+", "-", _LEADING_NUMBER.sub("", name)).strip("-").lower()


def _language_of(root: Path, files: Iterable[Path]) -> str:
    text = "".join(read_text(file, root) for file in files)
    return "zh" if len(_CHINESE.findall(text)) * 20 > len(text) else "en"


def _read_config(root: Path) -> tuple[dict[str, Any], dict[str, Place]]:
    file = root / _CONFIG
    text = read_text(file, root) if file.is_file() else ""
    try:
        config = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        place = Place(file, int(line[1]) if line else len(text.splitlines()))
        raise place.mistake(Message("content.bad_toml", cause=str(error))) from None
    places = {}
    for key in config:
        match = re.search(rf"""^[ \t\["']*{re.escape(key)}""", text, re.MULTILINE)
        places[key] = Place(file, text.count("\n", 0, match.start() if match else 0) + 1)
        with at(places[key]):
            config[key] = _checked(key, config[key])
    return config, places


def _checked(key: str, value: object) -> object:
    if key == "title":
        value = dict.fromkeys(LANGUAGES, value) if isinstance(value, str) else value
        is_valid = isinstance(value, dict) and all(
            language in LANGUAGES and isinstance(title, str) and title.strip()
            for language, title in value.items()
        )
    elif key == "address":
        is_valid = isinstance(value, str) and bool(_ADDRESS.fullmatch(value))
    elif key == "language":
        is_valid = value in LANGUAGES
    else:
        raise unknown("key", key, _KEYS)
    if not is_valid:
        raise Refusal(Message(f"content.bad_key.{key}"))
    return value
