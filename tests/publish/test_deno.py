"""What the build fetches from npm, against a mock registry, and what its scripts may do."""

import base64
import hashlib
import io
import json
import re
import sys
import tarfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from metrics_core.problems import Refusal
from metrics_core.publish.runtime.deno import BUILD_LOCK, ScriptError, npm_packages, run_script
from metrics_core.publish.runtime.pyodide import run_in_pyodide
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.translator import translator

LOCKS = [BUILD_LOCK, Path(__file__).parents[1] / "packages.lock"]


def tarball(code):
    files = {"package.json": '{"name": "adder", "version": "1.0.0"}', "index.js": code}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return buffer.getvalue()


def integrity(content):
    return f"sha512-{base64.b64encode(hashlib.sha512(content).digest()).decode()}"


PINNED, ALTERED = tarball("a + b"), tarball("a - b")


class Registry(BaseHTTPRequestHandler):
    """Serves one package, and vouches for whatever it serves. With none, it is out of order."""

    def handle(self):
        # Deno drops its other connections at the first failure. The server would report that on
        # standard error, which the tests read.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = self.server.package
        if body and not self.path.endswith(".tgz"):
            address = f"http://{self.headers['Host']}/adder/-/adder-1.0.0.tgz"
            version = {
                "version": "1.0.0",
                "dist": {"tarball": address, "integrity": integrity(body)},
            }
            body = json.dumps({"name": "adder", "versions": {"1.0.0": version}}).encode()
        self.send_response(200 if body else 403)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def registry(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        server.package = PINNED
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("METRICS_CORE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("DENO_DIR", str(tmp_path / "deno"))
        yield server
        server.shutdown()


def lock_file(folder, package=PINNED):
    specifier = "npm:adder@1.0.0"
    lock = {
        "version": "5",
        "specifiers": {specifier: "1.0.0"},
        "npm": {"adder@1.0.0": {"integrity": integrity(package)}},
        "workspace": {"dependencies": [specifier]},
    }
    (folder / "packages.json").write_text(json.dumps({"imports": {"adder": specifier}}))
    (folder / "packages.lock").write_text(json.dumps(lock))
    return folder / "packages.lock"


def complaint(lock):
    with pytest.raises(Refusal) as refusal:
        npm_packages(lock)
    return refusal_text(refusal.value, translator("en", "command"))


def test_a_package_comes_from_a_mirror_and_is_then_kept(registry, tmp_path):
    assert (npm_packages(lock_file(tmp_path)) / "adder/index.js").read_text() == "a + b"
    registry.package = b""
    assert (npm_packages(lock_file(tmp_path)) / "adder/index.js").read_text() == "a + b"


def test_an_altered_package_is_refused_and_not_kept(registry, tmp_path):
    registry.package = ALTERED
    assert "download of adder@1.0.0 does not match its pinned hash" in complaint(
        lock_file(tmp_path)
    )
    assert list(tmp_path.rglob("index.js")) == []
    registry.package = PINNED
    assert (npm_packages(lock_file(tmp_path)) / "adder/index.js").read_text() == "a + b"


def test_a_copy_that_was_fetched_under_another_pin_is_not_trusted(registry, tmp_path):
    registry.package = ALTERED
    npm_packages(lock_file(tmp_path, ALTERED))
    assert "does not match" in complaint(lock_file(tmp_path))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_failing_registry_is_refused_with_advice_on_mirrors(
    registry, command, tmp_path, language
):
    registry.package = b""
    done = command("build", "--out", str(tmp_path / "out"), "--lang", language)
    assert done.status == 2
    assert done.error.startswith({"en": "Pyodide and the other", "zh": "无法从 npm 下载"}[language])
    assert "NPM_CONFIG_REGISTRY" in done.error
    assert not (tmp_path / "out").exists()


def test_without_deno_the_build_says_what_to_do(command, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setenv("METRICS_CORE_CACHE", str(tmp_path / "cache"))
    done = command("build", "--out", str(tmp_path / "out"))
    assert done.status == 2
    assert "pip install deno" in done.error


@pytest.mark.parametrize("lock", LOCKS, ids=lambda lock: lock.parent.name)
def test_every_package_has_a_hash_and_no_address(lock):
    text = lock.read_text("utf-8")
    assert "://" not in text
    hashes = [package["integrity"] for package in json.loads(text)["npm"].values()]
    assert hashes and all(re.fullmatch(r"sha512-[\w+/]{86}==", one) for one in hashes)


def test_a_script_has_only_the_permissions_that_it_was_given(tmp_path):
    work, given = tmp_path / "work, (1)", tmp_path / "given"
    work.mkdir()
    given.mkdir()
    asked = [{"name": name} for name in ("net", "env", "run", "ffi", "sys")]
    asked += [
        {"name": name, "path": str(path)}
        for name in ("read", "write")
        for path in (work, given, tmp_path)
    ]
    (script := work / "ask.js").write_text(
        f"const granted = {json.dumps(asked)}"
        ".filter((one) => Deno.permissions.querySync(one).state === 'granted');"
        "console.log(JSON.stringify(granted.map(Object.values)));"
    )
    granted = json.loads(run_script(script, [], work, readable=[given]))
    assert granted == [["read", str(work)], ["read", str(given)], ["write", str(work)]]


def test_a_failing_script_shows_its_error(tmp_path):
    (script := tmp_path / "fail.js").write_text("throw new Error('out of cheese')")
    with pytest.raises(ScriptError, match="out of cheese"):
        run_script(script, [], tmp_path)


@pytest.mark.builds
def test_pyodide_runs_from_a_folder_with_an_awkward_name(tmp_path, monkeypatch):
    home = tmp_path / "Ann (maths), 老师 #1 100%"
    home.mkdir()
    monkeypatch.chdir(home)
    monkeypatch.setenv("METRICS_CORE_CACHE", "cache")
    monkeypatch.setenv("DENO_DIR", str(home / "deno"))
    (home / "add.py").write_text("import decimal; print(decimal.Decimal(1) + 1)")
    assert run_in_pyodide(home / "add.py", home) == "2\n"
