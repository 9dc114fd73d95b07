"""The figures whose method has been corrected since a release. A replay does not count them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from metrics_core.problems import Message
from metrics_core.views.report.values import Mismatch


class Correction(NamedTuple):
    """Figures that reports of these `versions` have wrong.

    `paths` matches the end of each one's path, and `correction.<key>` in the catalogues says why.
    """

    key: str
    versions: tuple[str, ...]
    paths: str

    def covers(self, version: str, path: str) -> bool:
        return version in self.versions and bool(re.search(f"(^|/){self.paths}$", path))


CORRECTIONS = (
    Correction(
        "ratio_intervals", ("0.1.0",), "metrics/lr_(positive|negative)/(interval|dropped|verdict)"
    ),
    Correction("mcnemar", ("0.1.0",), "metrics/(recall|specificity|fpr)/verdict"),
)


def is_corrected(version: str, mismatch: Mismatch) -> bool:
    return any(one.covers(version, mismatch.path) for one in CORRECTIONS)


def explanations(version: str, corrected: Iterable[Mismatch]) -> Iterator[Message]:
    """For each correction that applies, how many figures it changed and why."""
    paths = [mismatch.path for mismatch in corrected]
    for one in CORRECTIONS:
        if count := sum(one.covers(version, path) for path in paths):
            yield Message("replay.corrected", count=count, why=Message(f"correction.{one.key}"))
