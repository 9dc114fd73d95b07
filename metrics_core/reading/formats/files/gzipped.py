"""Unpacks a gzip file, as far as the limit on size."""

import gzip
import io

from metrics_core.reading.formats.files.damage import refuse_if_damaged
from metrics_core.reading.limits import MEGABYTE, check_unpacked_size


def gunzip(data: bytes) -> bytes:
    unpacked = io.BytesIO()
    with refuse_if_damaged("reading.damaged_gzip"), gzip.open(io.BytesIO(data)) as file:
        while piece := file.read(MEGABYTE):
            check_unpacked_size(unpacked.tell() + len(piece), "reading.gzip_too_large")
            unpacked.write(piece)
    return unpacked.getvalue()
