"""The peer for the start: npm's Pyodide as it comes, in a worker, importing Jinja from source."""

import shutil
import zipfile
from importlib import metadata
from pathlib import Path

from playwright.sync_api import Page

from metrics_core.publish.pyodide import run_in_pyodide

_COPY_PYODIDE = """
import pathlib
for path in pathlib.Path("/pyodide").glob("py*"):
    pathlib.Path("pyodide", path.name).write_bytes(path.read_bytes())
"""


def write_site(folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("stock"), folder)
    (folder / "pyodide").mkdir()
    (folder / "copy_pyodide.py").write_text(_COPY_PYODIDE)
    run_in_pyodide(folder / "copy_pyodide.py", folder)
    with zipfile.ZipFile(folder / "jinja.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("Jinja2", "MarkupSafe"):
            for file in metadata.files(name) or ():
                if file.suffix == ".py":
                    archive.writestr(file.as_posix(), file.read_binary())


def start_seconds(page: Page, url: str) -> float:
    page.goto(url)
    return float(page.evaluate("() => ready")) / 1000
