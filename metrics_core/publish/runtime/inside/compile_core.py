"""Compiles our code, and sees which library modules each group of imports really loads."""

import marshal
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrics_core.publish.runtime.inside import pack_importer
else:
    import pack_importer

SMALL_BYTES = 20_000


def compiled(source: bytes | str, path: str) -> bytes:
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))


def import_all(names: list[str]) -> list[str]:
    for name in names:
        import_module(name)
    return list(pack_importer.requested)


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def small_modules_named_by(importers: list[str]) -> list[str]:
    """Small modules that may be imported on use, as `Counter.most_common` imports `heapq`."""
    modules = pack_importer.modules
    names = set[str]().union(*(names_in(marshal.loads(modules[name][1])) for name in importers))
    plain = {name: code for name, (is_package, code) in modules.items() if not is_package}
    return [name for name in names & plain.keys() if len(plain[name]) < SMALL_BYTES]


job = marshal.loads(Path("job").read_bytes())

loaded = {pack: import_all(names) for pack, names in job["imports"].items()}
loaded["start"] += small_modules_named_by(loaded["start"])
templates = {name: compiled(source, name) for name, source in job["templates"].items()}
messages = {language: marshal.dumps(texts) for language, texts in job["messages"].items()}
constants = {"TEMPLATES": templates, "MESSAGES": messages, "STYLES": job["styles"]}
job["sources"][job["precompiled"]] = "\n".join(f"{k} = {v!r}" for k, v in constants.items())
code = {path: compiled(source, path) for path, source in job["sources"].items()}

Path("result").write_bytes(marshal.dumps((code, loaded), 2))
