"""The Markdown files that make up the manual."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(DOCS.glob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()
