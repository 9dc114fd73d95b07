"""Packs data and settings into the part of an address after `#`.

docs/sharing.md gives the format, and site/static/js/links.js reads it.
"""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.study.settings import RawSettings
from metrics_core.views.page.layout import PAUSED
from metrics_core.views.page.stage import STAGE_SETTINGS

# Only a link with a truth file has the later format, so older versions open all the others.
FORMAT, FORMAT_WITH_TRUTH = 1, 2
MOST_CHARACTERS = 64_000
MOST_BYTES = 1_000_000
# These say what the sender's page is doing at the moment, and nothing about the results.
_NOT_SHARED = {PAUSED.name, *(setting.name for setting in STAGE_SETTINGS)}


def page_fragment(study: Study, file: str, unused: Sequence[str] | None) -> tuple[str, str]:
    """What a link to the page holds, and its fragment. `unused` settings mean typed counts."""
    source = study.dataset.source
    settings = {name: raw for name, raw in study.settings.items() if name not in _NOT_SHARED}
    if unused is not None:
        used = {name: raw for name, raw in settings.items() if name not in unused}
        return "counts", settings_fragment(used)
    if not source:
        raise Refusal(Message("share.empty"))
    language = study.dataset.language
    if truth := study.dataset.truth_file:
        about = (
            {"source": "file", "name": file} if isinstance(source, bytes) else {"source": "text"}
        )
        about |= {
            "language": language,
            "truth_name": truth.name or "truth",
            "truth_size": str(len(truth.content)),
        }
        table = source if isinstance(source, bytes) else str(source).encode()
        return "truth_file", _pack(about, settings, table + truth.content, FORMAT_WITH_TRUTH)
    if isinstance(source, bytes):
        return "file", file_fragment(source, file, language, settings)
    return "text", share_fragment(str(source), settings)


def share_fragment(text: str, settings: RawSettings) -> str:
    """A fragment that opens `text` as if pasted. Raises a Refusal if it would be too long."""
    return _pack({"source": "text"}, settings, text.encode())


def file_fragment(data: bytes, name: str, language: str, settings: RawSettings) -> str:
    """A fragment that opens a file. `language` orders the encodings to try."""
    return _pack({"source": "file", "name": name, "language": language}, settings, data)


def settings_fragment(settings: RawSettings) -> str:
    """A fragment for typed counts, which are settings and need no table."""
    return _pack({"source": "none"}, settings, b"")


def _pack(
    about: Mapping[str, str], settings: RawSettings, data: bytes, format: int = FORMAT
) -> str:
    lines = (urlencode(pairs, doseq=True, errors="replace") + "\n" for pairs in (about, settings))
    head = "".join(lines).encode()
    size = len(head) + len(data)
    if size > MOST_BYTES:
        raise Refusal(Message("share.too_large", size=size, limit=MOST_BYTES))
    packed = urlsafe_b64encode(zlib.compress(head + data, level=9)).decode().rstrip("=")
    # Programs that find links in text take a last "-" or "_" for punctuation, and drop it.
    fragment = f"share={format}.{packed}="
    if len(fragment) > MOST_CHARACTERS:
        raise Refusal(Message("share.too_long", size=len(fragment), limit=MOST_CHARACTERS))
    return fragment
