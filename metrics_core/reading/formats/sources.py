"""Recognises a file's format and encoding, and passes it to the right reader."""

import re

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.delimited import normalize_lines, read_text
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.workbook import read_workbook
from metrics_core.reading.limits import check_size
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.table import Table

_ENCODINGS = {"zh": ["utf-8", "gb18030", "cp1252"], "en": ["utf-8", "cp1252", "gb18030"]}
_COMMON_ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16le", "cp1252", "shift_jis")

_SIGNATURES = {
    "pdf": (b"%PDF-",),
    "old_office": (b"\xd0\xcf\x11\xe0",),
    "image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "archive": (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd"),
    "data_file": (
        *(b"PAR1\x15", b"ARROW1\0", b"\x93NUMPY", b"\x89HDF", b"SQLite format 3\0"),
        *(b"\x80\x04\x95", b"\x80\x05\x95", b"MATLAB 5.0 MAT", b"$FL2@", b"<stata_dta>"),
    ),
    "document": (b"{\\rtf",),
}
# WebP, HEIC, AVIF and BMP have a length amid their signatures.
_OTHER_IMAGES = re.compile(rb"RIFF.{4}WEBP|.{4}ftyp(heic|avif)|BM.{4}\0{4}", re.DOTALL)
# A record at the start, or two whole ones below a first line that is broken.
_JSON = re.compile(r'\s*(?:```\w*\s*)?(?:\[\s*)?\{\s*"|.*\n(?:\{"\w[^\t\n]*\}\n){2}')
_INSPECTED_CHARS = 4096


def read_table(
    data: bytes | str, options: ReadOptions | None = None, *, limited: bool = True
) -> Table:
    """The table in a file's bytes or in pasted text. `limited` applies the page's size limits."""
    options = options or ReadOptions()
    if limited:
        check_size(len(data))
    if isinstance(data, str):
        text, encoding = data, None
    elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data, options, limited)
    elif kind := _binary_kind(data):
        raise Refusal(Message(f"reading.wrong_kind.{kind}"))
    else:
        text, encoding = _decode(data, options)
    _check_is_text(text, from_file=encoding is not None)
    text = normalize_lines(text)
    if _JSON.match(text, 0, _INSPECTED_CHARS):
        from metrics_core.reading.formats.json_text import read_json

        return read_json(text, encoding, limited)
    return read_text(text, options, encoding, limited)


def _binary_kind(data: bytes) -> str | None:
    if _OTHER_IMAGES.match(data):
        return "image"
    return next((kind for kind, starts in _SIGNATURES.items() if data.startswith(starts)), None)


def _decode(data: bytes, options: ReadOptions) -> tuple[str, str]:
    if options.encoding:
        return _decode_as(data, options.encoding), options.encoding
    if not data.strip(b"\xef\xbb\xbf\xfe\xff"):
        raise Refusal(Message("reading.empty"))
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS.get(options.language, _ENCODINGS["en"]))
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise _encoding_refusal(Message("reading.not_text"))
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
    raise _encoding_refusal(message)


def _encoding_refusal(message: Message) -> Refusal:
    return Refusal(message, setting="encoding", choices=_COMMON_ENCODINGS)


def _check_is_text(text: str, from_file: bool) -> None:
    start = text[:_INSPECTED_CHARS].lstrip("\ufeff \t\r\n").lower()
    controls = sum(map(start.count, "\0\1\2\3\4\5\6\7\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17"))
    if controls > 1 + len(start) // 50:
        message = Message("reading.not_text")
        raise _encoding_refusal(message) if from_file else Refusal(message)
    if start.startswith(("<!doctype", "<html", "<?xml", "<table", "<svg")):
        raise Refusal(Message("reading.wrong_kind.markup"))
    if "".join(start[:40].split()).startswith(("{'", "[{'")):
        raise Refusal(Message("reading.wrong_kind.printed_records"))
