"""Every relative link, anchor and picture in the READMEs and under docs/ leads somewhere."""

import re
from collections import Counter
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from manual import DOCS, PAGES, ROOT, name_of
from markdown_it import MarkdownIt

LARGEST_PICTURE = 150_000


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline_tokens(page, *types):
    return [one for block in tokens(page) for one in block.children or () if one.type in types]


def links(page):
    """Each relative link or picture: as it is written, its file, and its anchor."""
    for token in inline_tokens(page, "link_open", "image"):
        written = unquote(token.attrs.get("href") or token.attrs["src"])
        url = urlsplit(written)
        if not url.scheme:
            yield written, (page.parent / url.path).resolve() if url.path else page, url.fragment


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    blocks, seen = tokens(page), Counter()
    for opening, heading in pairwise(blocks):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def broken_links(page):
    return [
        written
        for written, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_resolve(page):
    assert broken_links(page) == []


def test_broken_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`, c\n\n## 安装\n\n"
        "[1](#a-b-c) [2](page.md#安装) [3](https://example.org/x) [4](#a)\n\n"
        "| a |\n|---|\n| [5](gone.md) ![6](gone.png) |\n",
        "utf-8",
    )
    assert broken_links(page) == ["#a", "gone.md", "gone.png"]


def test_the_contents_list_every_page():
    contents = DOCS / "README.md"
    listed = {file for _, file, _ in links(contents)}
    assert set(DOCS.rglob("*.md")) - listed == {contents}


def test_the_two_readmes_link_to_each_other():
    english, chinese = ROOT / "README.md", ROOT / "README.zh.md"
    assert chinese in {file for _, file, _ in links(english)}
    assert english in {file for _, file, _ in links(chinese)}


def test_every_picture_is_used_described_and_small():
    pictures = set(DOCS.rglob("*.png"))
    assert pictures - {file for page in PAGES for _, file, _ in links(page)} == set()
    assert all(image.content for page in PAGES for image in inline_tokens(page, "image"))
    assert [one.name for one in pictures if one.stat().st_size > LARGEST_PICTURE] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_page_has_no_unresolved_merge(page):
    assert not re.search(r"^(<{7}|>{7}) ", page.read_text("utf-8"), re.MULTILINE)


def test_the_pages_that_the_code_names_exist():
    folders = ("metrics_core", "site", "templates", "scripts", "benchmarks")
    sources = [
        path
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".toml", ".html", ".md")
    ]
    named = {
        name
        for source in sources
        for name in re.findall(r"(?<![\w/])docs/[\w.-]+\.md", source.read_text("utf-8"))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
