"""Turns a file's bytes into text."""

from collections.abc import Iterable
from contextlib import suppress

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.values.cells import shorten

GUESSED = "reading.guessed_encoding"

_ENCODINGS = {"zh": ["utf-8", "gb18030", "cp1252"], "en": ["utf-8", "cp1252", "gb18030"]}
_COMMON_ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16le", "cp1252", "shift_jis")
_PREVIEWED_BYTES = 1 << 16


def decode(data: bytes, options: ReadOptions) -> tuple[str, str]:
    """The text, and the encoding that it had."""
    if options.encoding:
        return _decode_as(data, options.encoding), options.encoding
    if not data.strip(b"\xef\xbb\xbf\xfe\xff"):
        raise Refusal(Message("reading.empty"))
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS.get(options.language, _ENCODINGS["en"]))
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise encoding_refusal(Message("reading.not_text"))
    return decoded.unicode_markup, decoded.original_encoding or "utf-8"


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = Message("reading.wrong_encoding", name=shorten(encoding), line=line)
    except (LookupError, ValueError):
        message = Message(
            "reading.unknown_encoding", name=shorten(encoding), choices=_COMMON_ENCODINGS
        )
    raise encoding_refusal(message)


def encoding_refusal(message: Message) -> Refusal:
    return Refusal(message, setting="encoding", choices=_COMMON_ENCODINGS)


def encoding_notes(encoding: str | None, options: ReadOptions) -> list[Message]:
    """A note if the encoding is a guess. UTF-16 and UTF-32 are known by their byte order mark."""
    if options.encoding or not encoding or encoding.startswith("utf-"):
        return []
    return [Message(GUESSED, name=encoding)]


def line_in_encodings(data: bytes, line: int, encodings: Iterable[str]) -> dict[str, str]:
    """A line as each of the encodings that can would decode it.

    If it is plain ASCII, and so the same in all, the first line that is not takes its place.
    """
    lines = data[:_PREVIEWED_BYTES].splitlines()
    telling = (raw for raw in [*lines[line - 1 : line], *lines] if not raw.isascii())
    raw, previews = next(telling, b""), {}
    for encoding in encodings if raw else ():
        with suppress(UnicodeError):
            previews[encoding] = shorten(raw.decode(encoding), 60)
    return previews
