"""Compiles our code and divides all modules into packs, by when the browser needs them.

What our code imports goes in `start`. Every module is in some pack, and the worker fetches the
pack of one it lacks, so an import that nothing here foresaw is slower but never fails.
"""

import ast
import marshal
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from encodings import normalize_encoding
from encodings.aliases import aliases
from pathlib import Path

from metrics_core.publish.runtime import pyodide
from metrics_core.publish.runtime.library import Modules, as_modules
from metrics_core.views import resources

# The packages that only files need. Each pack builds on those before it.
_FILE_PACKS = {"decoding": "bs4", "workbooks": "openpyxl", "old_workbooks": "xlrd"}
# Our own code that only files need goes in the first of those packs.
_OUR_FILE_CODE = "metrics_core/reading/formats/files/"
_OUR_EXPORT_CODE = "metrics_core/views/exports/"
# Our code that the first screens do without. These packs come first, so that they need no other.
_OUR_PACKS = {
    "multilabel": ("metrics_core/tasks/multilabel/", "metrics_core/metrics/multilabel/"),
    "practice": ("metrics_core/practice/",),
    "tabs": (
        "metrics_core/views/evidence/",
        "metrics_core/views/rows/",
        "metrics_core/views/page/presenting/",
        "metrics_core/tasks/binary/decisions/",
        "metrics_core/tasks/binary/tables/",
        "metrics_core/tasks/binary/combination/",
        "metrics_core/tasks/binary/page/threshold_tab/",
    ),
    "exports": (
        _OUR_EXPORT_CODE,
        "metrics_core/views/report/",
        "metrics_core/tasks/binary/paragraphs/",
    ),
}
# The last pack, which holds this package alone. The page fetches it only when it is needed.
_QR_PACK, _QR_PACKAGE = "qr", "segno"
# The messages that the browser does without: the engines', the build's, and those that the
# practice page carries itself.
_UNSENT_MESSAGES = (
    *("engine.", "setting.engine.", "setting.round_scores."),
    *("build.", "content.", "practice."),
)
# Imported while an error is being reported, which is no time to fetch a pack.
_FOR_TRACEBACKS = ["_colorize", "_ast_unparse", "jinja2.debug"]


def make_packs(library: Path, sources: dict[str, bytes]) -> dict[str, bytes]:
    """The packs by name, in the order in which they must be added."""
    remaining: Modules = marshal.loads((library / "modules").read_bytes())
    of_qr = [name for name in remaining if name.split(".")[0] == _QR_PACKAGE]
    qr_modules = {name: remaining.pop(name) for name in sorted(of_qr)}
    for_files = _under(sources, _OUR_FILE_CODE)
    later = for_files | _under(sources, _OUR_EXPORT_CODE)
    named = _named_in(sources[path] for path in sources.keys() - later) | set(_FOR_TRACEBACKS)
    named &= remaining.keys()
    named_later = _named_in(later.values()) & remaining.keys()
    imports = {
        pack: sorted(
            {package} | {name for name in named | named_later if name.split(".")[0] == package}
        )
        for pack, package in _FILE_PACKS.items()
    }
    imports = {"start": sorted(named.difference(*imports.values()))} | imports
    imports["decoding"] += sorted(named_later.difference(*imports.values()))
    our_modules, loaded = _compile(library, remaining, sources, imports)

    loaded["start"] += imports["start"]
    loaded["decoding"] += [name for name in remaining if name.startswith("encodings.")]
    for pack, package in _FILE_PACKS.items():
        loaded[pack] += [name for name in remaining if name.startswith(f"{package}.")]
    loaded["rest"] = list(remaining)
    packs = {
        pack: {name: remaining.pop(name) for name in sorted(set(names) & remaining.keys())}
        for pack, names in loaded.items()
    }
    packs["decoding"] |= {name: our_modules.pop(name) for name in as_modules(for_files)}
    packs = {
        pack: {name: our_modules.pop(name) for name in as_modules(_under(sources, folders))}
        for pack, folders in _OUR_PACKS.items()
    } | packs
    packs[_QR_PACK] = qr_modules
    start = packs.pop("start") | our_modules
    pack_of = {name: pack for pack, modules in packs.items() for name in modules}
    return {"start": _pack(start, pack_of)} | {name: _pack(packs[name], {}) for name in packs}


def _under(sources: dict[str, bytes], folders: str | tuple[str, ...]) -> dict[str, bytes]:
    return {path: source for path, source in sources.items() if path.startswith(folders)}


def _named_in(sources: Iterable[bytes]) -> set[str]:
    return {name for source in sources for name in _modules_named_in(source)}


def _modules_named_in(source: bytes) -> Iterator[str]:
    """Names that may be modules: from imports at any depth, and codecs named in strings."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Constant(str(text)) if len(text) < 20 and text.isascii():
                codec = normalize_encoding(text.lower())
                yield f"encodings.{aliases.get(codec, codec)}"


def _compile(
    library: Path, modules: Modules, sources: dict[str, bytes], imports: dict[str, list[str]]
) -> tuple[Modules, dict[str, list[str]]]:
    from metrics_core.views.templating import environment

    job = {
        "sources": sources,
        "imports": imports,
        "precompiled": f"{resources.PRECOMPILED}.py",
        "templates": {
            name: environment().compile(path.read_text(encoding="utf-8"), name, name, raw=True)
            for name, path in fragments().items()
        },
        "styles": {name: resources.stylesheet(name) for name in resources.PAINT},
        "messages": {
            folder.parent.name: _browser_messages(folder.parent.name)
            for folder in sorted(resources.SITE.glob("*/messages"))
        },
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(library / "boot.zip", folder)
        (folder / "start.pack").write_bytes(_pack(modules, {}))
        (folder / "job").write_bytes(marshal.dumps(job, 2))
        pyodide.run_in_pyodide(pyodide.INSIDE / "compile_core.py", folder)
        compiled, loaded = marshal.loads((folder / "result").read_bytes())
    return as_modules(compiled), loaded


def _browser_messages(language: str) -> dict[str, str]:
    messages = resources.read_messages(language).items()
    return {key: text for key, text in messages if not key.startswith(_UNSENT_MESSAGES)}


def fragments() -> dict[str, Path]:
    """The templates that go to the browser, by name."""
    paths = sorted((resources.TEMPLATES / "fragments").rglob("[!.]*"))
    return {p.relative_to(resources.TEMPLATES).as_posix(): p for p in paths if p.is_file()}


def _pack(modules: Modules, pack_of: dict[str, str]) -> bytes:
    # Version 2 of the format is read by every Python, and gives equal bytes for equal values.
    return marshal.dumps((modules, pack_of), 2)
