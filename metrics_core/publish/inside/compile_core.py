"""Compiles our code, and sees which library modules each group of imports really loads."""

import marshal
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrics_core.publish.inside import pack_importer
else:
    import pack_importer


def compiled(source: bytes | str, path: str) -> bytes:
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True))


def import_all(names: list[str]) -> list[str]:
    for name in names:
        import_module(name)
    return list(pack_importer.requested)


job = marshal.loads(Path("job").read_bytes())

loaded = {pack: import_all(names) for pack, names in job["imports"].items()}
templates = {name: compiled(source, name) for name, source in job["templates"].items()}
messages = {language: marshal.dumps(texts) for language, texts in job["messages"].items()}
job["sources"][job["precompiled"]] = f"TEMPLATES = {templates!r}\nMESSAGES = {messages!r}"
code = {path: compiled(source, path) for path, source in job["sources"].items()}

Path("result").write_bytes(marshal.dumps((code, loaded), 2))
