import tempfile
from pathlib import Path

import pytest
from hosting import Host
from playwright.sync_api import expect, sync_playwright

from metrics_core.publish.site.build import build_site
from scripts.chromium import launch_chromium

# Only a bound on waiting for something that has gone wrong; no test measures time.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Content Security Policy: ${event.violatedDirective} ${event.blockedURI}`));
"""


class Calculator:
    """A calculator page, seen through its public hooks."""

    def __init__(self, page, host, folder):
        self.page = page
        self.host = host
        self._folder = folder

    def in_new_tab(self):
        return Calculator(self.page.context.new_page(), self.host, self._folder)

    def open(self, path="en/", state="ready"):
        self.page.goto(self.host.url + path)
        self.wait(state)
        return self

    def wait(self, state="ready"):
        html = self.page.locator(f"html[data-state={state}], html[data-state=error]")
        if state == "ready":
            html.wait_for(state="attached")
            assert html.get_attribute("data-state") == state, self.alert()
        else:
            expect(self.page.locator("html")).to_have_attribute("data-state", state)

    def paste(self, text, state="ready"):
        self.page.fill("#data", text)
        self.wait(state)

    def open_file(self, name, data, state="ready"):
        # Through the disk: Playwright takes seconds to hand a few megabytes to the page.
        path = Path(tempfile.mkdtemp(dir=self._folder), name)
        path.write_bytes(data)
        self.page.set_input_files("#file", path)
        self.wait(state)

    def give_role(self, column, role):
        """Chooses a column's role in the Columns view, and goes back to the results."""
        if not self.page.is_visible("#columns"):
            self.page.click("#open-columns")
        self.page.select_option(f"[data-role-of='{column}']", role)
        self.wait()
        self.page.click("#show-results")
        self.wait()

    def value(self, metric):
        """None if the metric is undefined."""
        value = self.page.locator(f"[data-metric={metric}]").first.get_attribute("data-value")
        return None if value == "undefined" else float(value)

    def count(self, cell):
        value = self.page.locator(f"[data-count={cell}]").first.get_attribute("data-value")
        return float(value) if "." in value else int(value)

    def alert(self):
        return "\n".join(self.page.locator("[role=alert]").all_inner_texts()).strip()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site. Copy it before changing anything."""
    out = tmp_path_factory.mktemp("built") / "site"
    build_site(out)
    return out


@pytest.fixture
def host(site):
    """The site on loopback, under a sub-path. Each test has its own, and may break it."""
    host = Host(site)
    yield host
    host.stop()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def context_options():
    """Override or parametrize it for another viewport, locale and so on."""
    return {}


@pytest.fixture
def complaints():
    """Page errors, policy violations and foreign requests. Any left at the end fail the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def page(browser, host, context_options, complaints):
    def check_request(request):
        if not request.url.removeprefix("blob:").startswith((f"{host.origin}/", "data:")):
            complaints.append(f"request to {request.url}")

    def check_message(message):
        if "Content Security Policy" in message.text:
            complaints.append(message.text)
        elif message.type == "error":
            print(message.text)  # Shown if the test fails.

    # Keeping the whole site offline in every test would only slow them.
    defaults = {"service_workers": "block", "viewport": {"width": 1280, "height": 800}}
    context = browser.new_context(**defaults | context_options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(REPORT_VIOLATIONS)
    context.on("request", check_request)
    context.on("console", check_message)
    context.on("weberror", lambda error: complaints.append(f"page error: {error.error}"))
    yield context.new_page()
    context.close()


@pytest.fixture
def calculator(page, host, tmp_path):
    return Calculator(page, host, tmp_path)
