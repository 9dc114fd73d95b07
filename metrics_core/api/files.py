"""Writes a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raises the error that `write_file` would, so that no work is done in vain."""
    if path.is_dir():
        fault = errno.EISDIR
    elif not (folder := path.resolve().parent).is_dir():
        fault = errno.ENOENT
    elif not os.access(path if path.exists() else folder, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise OSError(fault, os.strerror(fault), str(path))


def write_file(path: Path, pieces: Iterable[str | bytes]) -> None:
    """Writes the pieces, text as UTF-8. If that fails, an earlier file at `path` is untouched."""
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, and has nothing to lose.
        _write(path, pieces)
        return
    target = path.resolve()
    draft = target.with_name(f".metrics-core-{os.urandom(8).hex()}.tmp")
    try:
        check_writable(path)
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            _write(draft, pieces)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        # The user knows nothing of the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None


def _write(path: Path, pieces: Iterable[str | bytes]) -> None:
    with path.open("wb") as file:
        for piece in pieces:
            file.write(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
