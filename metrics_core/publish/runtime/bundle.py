"""Writes the Python that runs in the browser into a site, under content-hashed names."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from metrics_core.publish.runtime import parquet, pyodide
from metrics_core.publish.runtime.cache import cached, fingerprint
from metrics_core.publish.runtime.downloads import Download, write_compressed, write_download
from metrics_core.publish.runtime.library import compiled_library
from metrics_core.publish.runtime.notices import notices
from metrics_core.publish.runtime.packs import fragments, make_packs
from metrics_core.views.resources import PAINT, SITE

NOTICES = "runtime/NOTICES.txt"
_RUNTIME = Path(__file__).parent
_PUBLISH = _RUNTIME.parent
_PACKAGE = _PUBLISH.parent
_WORKER = SITE / "static" / "js" / "worker.js"


@dataclass(frozen=True)
class Runtime:
    """The page's `data-runtime` and the licence file. Paths start at the site's root."""

    config: dict[str, Any]
    notices: str = NOTICES


def add_runtime(out: Path) -> Runtime:
    library = compiled_library()
    sources = browser_sources()
    inputs = [_WORKER, *fragments().values(), *SITE.glob("*/messages/*.toml")]
    inputs += [SITE / "styles" / name for name in PAINT]
    inputs += [*_RUNTIME.glob("*.py"), *pyodide.INSIDE.glob("*.py"), *parquet.SOURCES]
    key = fingerprint(sources | {str(path): path.read_bytes() for path in inputs})
    built = cached("runtime", f"{library.name}-{key}", lambda to: _build(to, library, sources))
    shutil.copytree(built / "runtime", out / "runtime", dirs_exist_ok=True)
    (out / NOTICES).write_text(notices(), encoding="utf-8")
    return Runtime(json.loads((built / "config.json").read_bytes()))


def browser_sources() -> dict[str, bytes]:
    native_only = {*_PUBLISH.rglob("*.py"), *_PACKAGE.glob("api/*.py")}
    native_only |= set(_PACKAGE.glob("engines/*.py"))
    native_only |= {_PACKAGE / "cli.py", _PACKAGE / "views" / "css.py"}
    paths = set(_PACKAGE.rglob("*.py")) - native_only
    sources = {p.relative_to(_PACKAGE.parent).as_posix(): p.read_bytes() for p in sorted(paths)}
    inside = ("bridge.py", "page_parquet.py")
    return sources | {name: (pyodide.INSIDE / name).read_bytes() for name in inside}


def _build(folder: Path, library: Path, sources: dict[str, bytes]) -> None:
    def write(name: str, suffix: str, content: bytes) -> Download:
        return write_download(folder, f"runtime/{name}.{{}}{suffix}", content)

    def write_pack(name: str, content: bytes) -> Download:
        return write_compressed(folder, f"runtime/{name}.{{}}", content)

    packs = make_packs(library, sources)
    config = {
        "files": {
            "script": write("worker", ".js", _worker_script(library)),
            "wasm": write("python", ".wasm", (library / "pyodide.asm.wasm").read_bytes()),
            "boot": write_pack("boot", (library / "boot.zip").read_bytes()),
            "start": write_pack("start", packs.pop("start")),
        },
        "packs": [{"name": name} | write_pack(name, pack) for name, pack in packs.items()],
        "parquet": write("parquet", ".js", parquet.reader_script()),
    }
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def _worker_script(library: Path) -> bytes:
    """The worker as one module with no imports, so that one hash covers all it runs."""
    info = json.loads((library / "pyodide-lock.json").read_bytes())["info"]
    lock_file = f"const LOCK_FILE = {json.dumps({'info': info, 'packages': {}})};".encode()
    parts = [(library / name).read_bytes() for name in ("pyodide.asm.mjs", "pyodide.js")]
    script = b"\n".join([*parts, lock_file, _WORKER.read_bytes()])
    return script.replace(b"//# sourceMappingURL=pyodide.js.map", b"")
