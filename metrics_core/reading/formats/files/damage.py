"""Turns a library's failure on a damaged file into a refusal."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from metrics_core.problems import Message, Refusal


@contextmanager
def refuse_if_damaged(key: str) -> Iterator[None]:
    # A damaged file makes the libraries raise almost anything.
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception as error:
        raise Refusal(Message(key)) from error
