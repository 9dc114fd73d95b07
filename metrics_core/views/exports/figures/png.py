"""Tells a PNG its resolution, which a browser's canvas cannot do."""

import struct
from binascii import crc32
from collections.abc import Iterator

_SIGNATURE_LENGTH = 8
_METRES_PER_INCH = 0.0254


def with_resolution(png: bytes, dots_per_inch: int) -> bytes:
    per_metre = round(dots_per_inch / _METRES_PER_INCH)
    content = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    resolution = struct.pack(">I", len(content) - 4) + content + struct.pack(">I", crc32(content))
    header, *others = (chunk for chunk in _chunks(png) if chunk[4:8] != b"pHYs")
    return b"".join([png[:_SIGNATURE_LENGTH], header, resolution, *others])


def _chunks(png: bytes) -> Iterator[bytes]:
    start = _SIGNATURE_LENGTH
    while start < len(png):
        # Its length, its type and its checksum take four bytes each.
        end = start + 12 + int.from_bytes(png[start : start + 4])
        yield png[start:end]
        start = end
