"""The manifest that ends a report: how it is written, and how it is read back."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Collection
from hashlib import sha256
from html import unescape
from itertools import accumulate
from typing import Any, NamedTuple

from metrics_core.formula.numbers import full_text
from metrics_core.problems import Message, Refusal
from metrics_core.study.settings import Raw, Setting
from metrics_core.views.report.values import by_path
from metrics_core.views.translator import LANGUAGES

# Only a report with a truth file has the later format, so older versions replay all the others.
FORMAT, FORMAT_WITH_TRUTH = 1, 2
# The browser has no package metadata to ask. A test holds this to the package's version.
VERSION = "0.2.0"

_OPENING = '<pre id="manifest">'
# Deeply nested JSON would kill the browser's interpreter.
_DEEPEST = 20


class Data(NamedTuple):
    """The input, a "file" or pasted "text". `encoding_language` ordered the encodings to try."""

    sha256: str
    size: int
    kind: str
    name: str | None
    encoding_language: str

    @classmethod
    def of(cls, source: str | bytes, name: str | None, language: str) -> Data:
        content = source.encode() if isinstance(source, str) else source
        kind = "text" if isinstance(source, str) else "file"
        return cls(sha256(content).hexdigest(), len(content), kind, name, language)


class Manifest(NamedTuple):
    """What a replay needs. `data` is None for typed counts, as is a setting with no value."""

    format: int
    version: str
    task: str
    created: str
    data: Data | None
    truth_file: Data | None
    settings: dict[str, Raw | None]
    seed: int | None
    interval_method: str | None
    text_sha256: str
    figures: dict[str, Any]

    def text(self, *left_out: str) -> str:
        """JSON, with a line for each key."""
        fields = self._asdict() | {"data": self.data and self.data._asdict()}
        if self.truth_file:
            fields["truth_file"] = self.truth_file._asdict()
        else:
            del fields["truth_file"]
        lines = (
            f'"{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}'
            for key, value in fields.items()
            if key not in left_out
        )
        return "{\n" + ",\n".join(lines) + "\n}"


def default_text(setting: Setting[Any]) -> str | None:
    default = setting.default
    if isinstance(default, bool):
        return str(default).lower()
    if isinstance(default, float):
        return full_text(default)
    return str(default) if isinstance(default, int | str) else None


def text_digest(html: str) -> str:
    """The SHA-256 of the text above the manifest, which saving from a browser does not change."""
    shown = html.partition("<main")[2].partition(">")[2].partition(_OPENING)[0]
    text = "".join(unescape(re.sub(r"<[^<>]*>", "", shown)).split())
    return sha256(text.encode(errors="replace")).hexdigest()


def read_manifest(html: str, tasks: Collection[str]) -> Manifest:
    _, opening, rest = html.partition(_OPENING)
    if not opening:
        raise Refusal(Message("report.problem.no_manifest"))
    try:
        fields = _parsed(unescape(rest[: rest.index("</pre>")]))
        _check(type(fields["format"]) is int and fields["format"] >= 1)
        if (format := fields["format"]) > FORMAT_WITH_TRUTH:
            raise Refusal(Message("report.problem.newer", format=format, known=FORMAT_WITH_TRUTH))
        _check(isinstance(fields["task"], str) and fields["task"] in tasks)
        return _checked(fields)
    except (ValueError, KeyError, TypeError):
        raise Refusal(Message("report.problem.damaged")) from None


def _parsed(text: str) -> Any:
    brackets = re.findall(r"[\[\]{}]", re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text))
    _check(max(accumulate(1 if b in "[{" else -1 for b in brackets), default=0) <= _DEEPEST)
    return json.loads(text, parse_float=_finite, parse_constant=_finite)


def _finite(numeral: str) -> float:
    _check(math.isfinite(number := float(numeral)))
    return number


def _checked(fields: dict[str, Any]) -> Manifest:
    data = None if fields["data"] is None else _data(fields["data"])
    truth_file = _data(fields["truth_file"]) if fields["format"] == FORMAT_WITH_TRUTH else None
    _check(data is not None or truth_file is None)
    fields = fields | {"data": data, "truth_file": truth_file}
    fields.setdefault("interval_method", None)
    given = Manifest(**{name: fields[name] for name in Manifest._fields})
    _check(isinstance(given.version, str) and isinstance(given.created, str))
    _check(isinstance(given.figures, dict) and isinstance(given.settings, dict))
    _check(any(path.startswith("metrics/") for path in by_path(given.figures)))
    settings = {name: _raw(value) for name, value in given.settings.items()}
    if given.version == "0.1.0" and settings.get("part") == "test":
        # That was the default, which is now whichever part the split reports on.
        settings["part"] = None
    if given.interval_method is None and settings.get("intervals") == "true":
        # A report that records no method was made before large tables were linearised.
        settings["interval_method"] = "bootstrap"
    _check((data is None) == (settings.get("input") not in (None, "table")))
    return given._replace(settings=settings)


def _data(fields: dict[str, Any]) -> Data:
    data = Data(*(fields[name] for name in Data._fields))
    _check(bool(re.fullmatch("[0-9a-f]{64}", data.sha256)) and data.kind in ("file", "text"))
    _check(data.encoding_language in LANGUAGES and isinstance(data.name, str | None))
    return data


def _raw(value: object) -> Raw | None:
    if value is None or isinstance(value, str):
        return value
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise TypeError(value)
    return tuple(value)


def _check(holds: bool) -> None:
    if not holds:
        raise ValueError
