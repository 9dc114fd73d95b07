"""The browser itself stops the worker, which holds the user's data, from reaching other sites."""

import re
import shutil

import pytest
from hosting import Host

SEND = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'blocked')"


@pytest.fixture
def elsewhere(tmp_path):
    other = Host(tmp_path)
    yield other
    other.stop()


def test_the_worker_cannot_reach_another_origin(calculator, host, elsewhere, complaints):
    (worker,) = calculator.open().page.workers

    assert worker.evaluate(SEND, host.url + "en/") == "sent"
    assert worker.evaluate(SEND, elsewhere.url + "leak") == "blocked"
    assert elsewhere.requests == []
    calculator.page.close()
    complaints[:] = [text for text in complaints if elsewhere.origin not in text]


def test_without_the_policy_it_could(calculator, host, elsewhere, complaints, tmp_path):
    host.folder = shutil.copytree(host.folder, tmp_path / "without-policy")
    home = host.folder / "en" / "index.html"
    policy = r'<meta\s+http-equiv="Content-Security-Policy"[^>]*>'
    home.write_text(re.sub(policy, "", home.read_text("utf-8")), "utf-8")
    (worker,) = calculator.open().page.workers

    assert worker.evaluate(SEND, elsewhere.url + "leak") == "sent"
    assert elsewhere.requests == ["leak"]
    calculator.page.close()
    complaints.remove(f"request to {elsewhere.url}leak")
