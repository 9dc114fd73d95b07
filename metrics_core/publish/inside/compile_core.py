"""Compiles our code, and sees which library modules each group of imports really loads."""

import marshal
import sys
from importlib import import_module

import pack_importer


def compiled(source: bytes | str, path: str) -> bytes:
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True))


def import_all(names: list[str]) -> list[str]:
    for name in names:
        import_module(name)
    # A postponed module has no loader, and is not needed until it is used.
    return [
        name
        for name, module in sys.modules.items()
        if getattr(getattr(module, "__spec__", None), "loader", None) is pack_importer.PackImporter
    ]


with open("job", "rb") as file:
    job = marshal.load(file)

loaded = {pack: import_all(names) for pack, names in job["imports"].items()}
templates = {name: compiled(source, name) for name, source in job["templates"].items()}
messages = {language: marshal.dumps(texts) for language, texts in job["messages"].items()}
job["sources"][job["precompiled"]] = f"TEMPLATES = {templates!r}\nMESSAGES = {messages!r}"
code = {path: compiled(source, path) for path, source in job["sources"].items()}

with open("result", "wb") as result:
    marshal.dump((code, loaded), result, 2)
