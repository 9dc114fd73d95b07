"""After one visit the site works without its server, and a new deployment takes over cleanly."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from samples import AUC, CHINESE_TEXT, TEXT, workbook

from metrics_core.publish.site.offline import add_service_worker

CONTROLLED = """async () => {
  if (navigator.serviceWorker.controller) return;
  await new Promise((resolve, reject) => {
    navigator.serviceWorker.oncontrollerchange = resolve;
    setTimeout(reject, 60_000);
  });
}"""
# Resolves with "activated", or with "redundant" if the install fails.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  const givenUp = new Promise((resolve) => setTimeout(resolve, 60_000, true));
  if (await Promise.race([registration.update().then(() => false), givenUp])) return "no update";
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    const changed = new Promise((resolve) => worker.onstatechange = () => resolve(false));
    if (await Promise.race([changed, givenUp])) break;
  }
  return worker.state;
}"""
CACHES_ONCE_THERE_ARE = """async (count) => {
  for (let tries = 0; tries < 600 && (await caches.keys()).length !== count; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return caches.keys();
}"""


@pytest.fixture
def context_options():
    return {"service_workers": "allow"}


@pytest.fixture
def visited(calculator):
    calculator.open().page.evaluate(CONTROLLED)
    return calculator


@pytest.fixture
def next_deployment(site, tmp_path):
    """The same site with every hashed name changed, so that no old address is still served."""
    folder = shutil.copytree(site, tmp_path / "next")
    hashed = [*folder.glob("assets/*"), *folder.glob("runtime/*.*.*")]
    renames = {}
    for path in hashed:
        digest = re.search("[0-9a-f]{8,}", path.name)[0]
        renames[path.name] = path.name.replace(digest, digest[::-1])
        path.rename(path.with_name(renames[path.name]))
    for page in folder.rglob("*.html"):
        html = page.read_text("utf-8").replace("<html", "<html data-next")
        page.write_text(re.sub("|".join(renames), lambda old: renames[old[0]], html), "utf-8")
    add_service_worker(folder)
    return folder


def test_everything_works_with_the_server_gone(visited, host, site):
    host.stop()
    files = [p.relative_to(site).as_posix() for p in site.rglob("[!.]*") if p.is_file()]
    files.remove("service-worker.js")
    urls = [host.url + file.removesuffix("index.html") for file in files]
    fetch_all = "(urls) => Promise.all(urls.map((url) => fetch(url).then(({ ok }) => ok)))"
    assert all(visited.page.evaluate(fetch_all, urls))

    visited.open("en/?from=bookmark").paste("1,0.9\n0,0.1\n")
    assert visited.value("auc") == 1
    visited.open("zh").open_file("scores.csv", CHINESE_TEXT.encode("gb18030"))
    assert visited.value("auc") == AUC
    visited.open_file("scores.xlsx", workbook())
    assert visited.value("auc") == AUC
    visited.page.click("[data-region=matrix] [data-exports]")
    with visited.page.expect_download() as download:
        visited.page.click("[data-format=docx]")
    assert download.value.suggested_filename == "混淆矩阵.docx"
    for path, text, metric, value in (
        ("multiclass/", "truth,predicted\na,a\nb,c\n", "accuracy", 0.5),
        ("regression/", "truth,predicted\n1,2\n3,6\n", "mae", 2),
        ("ranking/", "relevance,score\n1,0.9\n0,0.1\n", "ndcg_at_k", 1),
    ):
        visited.open(f"en/{path}").paste(text)
        assert visited.value(metric) == value


def test_a_new_deployment_takes_over(visited, host, next_deployment):
    old_page = visited.page
    old_files = [host.url + host.path_of(f"runtime/{name}.*") for name in ("workbooks", "rest")]
    old_page.evaluate("caches.open('another site on this origin').then(() => {})")
    host.folder = next_deployment

    new = visited.in_new_tab().open()
    expect(new.page.locator("html[data-next]")).to_be_attached()
    assert new.page.evaluate(UPDATE) == "activated"
    host.stop()
    new.open()

    for url in old_files:
        assert old_page.evaluate("(url) => fetch(url).then(({ ok }) => ok)", url)
    visited.open_file("scores.xlsx", workbook())
    assert visited.value("auc") == AUC
    for path, text, metric, value in (
        ("multiclass/", "truth,predicted\na,a\nb,c\n", "accuracy", 0.5),
        ("regression/", "truth,predicted\n1,2\n3,6\n", "mae", 2),
        ("ranking/", "relevance,score\n1,0.9\n0,0.1\n", "ndcg_at_k", 1),
    ):
        visited.open(f"en/{path}").paste(text)
        assert visited.value(metric) == value

    old_page.close()
    new.open().paste(TEXT)
    expect(new.page.locator("html[data-next]")).to_be_attached()
    assert new.value("auc") == AUC
    names = new.page.evaluate(CACHES_ONCE_THERE_ARE, 2)
    assert len(names) == 2
    assert "another site on this origin" in names


def test_a_page_in_the_http_cache_does_not_outlive_its_files(visited, host, next_deployment):
    visited.open("en/multiclass/")
    host.folder = next_deployment
    assert visited.page.evaluate(UPDATE) == "activated"
    visited.open("en/regression/")
    assert len(visited.page.evaluate(CACHES_ONCE_THERE_ARE, 1)) == 1

    visited.open("en/multiclass/")
    assert visited.page.locator("html[data-next]").count() == 1


def test_a_deployment_with_a_corrupt_file_is_not_kept_until_it_is_mended(
    visited, host, next_deployment
):
    before = visited.page.evaluate("caches.keys()")
    host.folder = next_deployment
    host.damage("runtime/start.*")
    assert visited.page.evaluate(UPDATE) == "redundant"
    assert visited.page.evaluate("caches.keys()") == before

    host.mend()
    assert visited.page.evaluate(UPDATE) == "activated"
    host.stop()
    visited.open()
    expect(visited.page.locator("html[data-next]")).to_be_attached()


def test_a_retry_repairs_a_file_damaged_in_the_cache(visited, host):
    url = host.url + host.path_of("runtime/start.*")
    visited.page.evaluate(
        "async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response('x'))",
        url,
    )
    visited.open(state="error").page.click("#retry")
    visited.wait()
    host.stop()
    visited.open().paste(TEXT)
    assert visited.value("auc") == AUC
