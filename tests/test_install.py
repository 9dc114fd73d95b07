"""A plain `pip install` gives a command that works away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from http.client import HTTPConnection
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
pytestmark = pytest.mark.builds


def run(*command, cwd, stdin=""):
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    run(*git, "init", cwd=folder)
    run(*git, f"--git-dir={folder / '.git'}", f"--work-tree={CHECKOUT}", "add", ".", cwd=CHECKOUT)
    run(*git, "commit", "--no-gpg-sign", "--message=Snapshot", cwd=folder)
    run(*git, "restore", ".", cwd=folder)
    return folder


@pytest.fixture(params=["wheel", "git URL"])
def command(request, repository, tmp_path):
    pip = (sys.executable, "-m", "pip")
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", repository, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    run(*pip, "--python", environment, "install", "--no-compile", requirement, cwd=tmp_path)
    yield environment / ("Scripts" if os.name == "nt" else "bin") / "metrics-core"
    shutil.rmtree(environment)


def test_the_installed_command(command, tmp_path):
    cells = ("--tp", "6", "--fp", "4", "--fn", "2", "--tn", "8")
    counts = json.loads(run(command, "counts", *cells, "--json", cwd=tmp_path))
    assert counts["metrics"]["precision"]["value"] == 0.6

    assert list(command.parents[1].rglob("metrics_core/py.typed"))

    table = "1,0.9\n0,0.8\n1,0.7\n0,0.2\n"
    binary = json.loads(run(command, "binary", "-", "--json", cwd=tmp_path, stdin=table))
    assert binary["metrics"]["auc"]["value"] == 0.75

    run(command, "build", "--out", "public", cwd=tmp_path)
    assert 'data-metric="auc"' in (tmp_path / "public/zh/index.html").read_text("utf-8")
    assert "Mozilla Public License" in (tmp_path / "public/runtime/NOTICES.txt").read_text("utf-8")
    (wasm,) = (tmp_path / "public/runtime").glob("*.wasm")

    serve = [command, "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = next(
                found[1] for line in server.stdout if (found := re.search(r":(\d+)/", line))
            )
            connection = HTTPConnection("127.0.0.1", int(port))
            for path, status, kind in [
                ("/en/", 200, "text/html"),
                (f"/runtime/{wasm.name}", 200, "application/wasm"),
                ("/nowhere", 404, "text/html"),
            ]:
                connection.request("GET", path)
                with connection.getresponse() as response:
                    assert (response.status, response.headers.get_content_type()) == (status, kind)
        finally:
            server.terminate()
