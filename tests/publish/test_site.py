"""The built site as files: its links, its languages and what search engines read."""

from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from metrics_core.problems import Rule
from metrics_core.publish.site.build import build_site

BASE = "https://school.example/cards/"
pytestmark = pytest.mark.builds


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GITHUB_REPOSITORY", raising=False)
        build_site(folder, BASE)
    return folder


@pytest.fixture(scope="module")
def pages(out):
    return {
        path.relative_to(out).as_posix(): BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in out.rglob("*.html")
    }


def test_every_link_and_anchor_leads_somewhere(out, pages):
    ids = {name: {tag["id"] for tag in page.select("[id]")} for name, page in pages.items()}
    broken, checked = [], 0
    for name, page in pages.items():
        for tag in page.select("[href], [src], #examples option[data-settings]"):
            address = urljoin(BASE + name, tag.get("href") or tag.get("src") or tag["value"])
            if not address.startswith(BASE):
                assert tag.name == "a", f"{name} loads {address}"
                assert urlsplit(address).netloc != "school.example", f"{name} leaves the sub-path"
                continue
            path, _, fragment = unquote(address.removeprefix(BASE)).partition("#")
            path += "index.html" * (path[-1:] in ("", "/"))
            is_anchor = fragment and "=" not in fragment
            if not (out / path).is_file() or (is_anchor and fragment not in ids[path]):
                broken.append((name, address))
            checked += 1
    assert broken == []
    assert checked > 300


def test_every_page_is_in_both_languages_and_says_so(pages):
    paths = {name[3:] for name in pages if "/" in name}
    assert {f"{language}/{path}" for language in ("en", "zh") for path in paths} <= set(pages)
    for path in paths:
        address = path.removesuffix("index.html")
        for language, tag in (("en", "en"), ("zh", "zh-Hans")):
            page = pages[f"{language}/{path}"]
            assert page.html["lang"] == tag
            assert {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")} == {
                "en": f"{BASE}en/{address}",
                "zh-Hans": f"{BASE}zh/{address}",
            }


def test_every_page_has_its_own_title_a_description_and_the_policy(pages):
    titles = [page.title.string for page in pages.values()]
    assert len(set(titles)) == len(titles)
    for name, page in pages.items():
        assert page.select_one("meta[name=description]")["content"], name
        assert "default-src 'none'" in page.select_one("meta[http-equiv]")["content"], name
        assert not page.select("[style], style, script:not([src])"), name


def test_ids_are_unique_and_a_calculator_has_one_alert(pages):
    for name, page in pages.items():
        ids = [tag["id"] for tag in page.select("[id]") if not tag.find_parent("template")]
        assert len(set(ids)) == len(ids), name
        assert len(page.select("[role=alert]")) == len(page.select("html[data-state]")), name


def test_the_conventions_state_every_rule(pages):
    for language in ("en", "zh"):
        rules = pages[f"{language}/conventions/index.html"].select("[id^=rule-]")
        assert sorted(int(rule["id"].removeprefix("rule-")) for rule in rules) == sorted(Rule)


def test_the_conventions_list_their_sections(pages):
    for language in ("en", "zh"):
        page = pages[f"{language}/conventions/index.html"]
        listed = [(link["href"], link.text) for link in page.select("main nav a")]
        assert listed == [(f"#{heading['id']}", heading.text) for heading in page.select("main h2")]
        assert len(listed) > 10


def test_a_wrong_result_can_be_reported_only_to_a_known_address(pages, tmp_path, monkeypatch):
    for name, page in pages.items():
        assert not page.select("[href^=mailto], [href=None], h2#report"), name
        assert len(page.select(".colophon a")) <= 1, name

    monkeypatch.setenv("GITHUB_REPOSITORY", "school/cards")
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://git.example")
    build_site(tmp_path / "site")
    for language in ("en", "zh"):
        html = (tmp_path / "site" / language / "conventions/index.html").read_text("utf-8")
        assert html.count('href="https://git.example/school/cards/issues/new?') == 2


def test_a_second_build_replaces_its_own_files_and_no_others(out):
    (out / "CNAME").write_text("school.example")
    (out / "404.html").write_text("old")
    build_site(out, BASE)
    assert (out / "CNAME").read_text() == "school.example"
    assert "Page not found" in (out / "404.html").read_text("utf-8")
