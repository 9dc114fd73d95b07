"""Computes a report's values again from its table, and says what differs."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Any, NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Dataset, Study
from metrics_core.study.cache import TruthFile
from metrics_core.study.settings import Raw
from metrics_core.views.report.corrections import explanations, is_corrected
from metrics_core.views.report.manifest import (
    VERSION,
    Data,
    Manifest,
    default_text,
    read_manifest,
    text_digest,
)
from metrics_core.views.report.old_reading import OldReading, old_reading
from metrics_core.views.report.subject import Subject
from metrics_core.views.report.values import TOLERANCE, Mismatch, by_path, mismatches, values_of
from metrics_core.views.task import Task, Tasks
from metrics_core.views.translator import Translator


class Replay(NamedTuple):
    """The outcome of a replay. `refusal` says why nothing could be computed."""

    manifest: Manifest
    table_matches: bool
    truth_matches: bool
    differences: list[Mismatch]
    refusal: Refusal | None = None
    is_edited: bool = False
    old_reading: OldReading | None = None
    corrected: Sequence[Mismatch] = ()

    @property
    def data_matches(self) -> bool:
        return self.table_matches and self.truth_matches

    @property
    def agrees(self) -> bool:
        return self.data_matches and not self.differences and self.refusal is None

    def findings(self, most: int) -> Iterator[Message]:
        """The verdict and its grounds, with at most `most` differences spelled out."""
        data, count = self.manifest.data, len(by_path(self.manifest.figures))
        yield Message("replay.agrees" if self.agrees else "replay.differs")
        if data is None:
            yield Message("replay.no_data")
        else:
            key = "same_data" if self.table_matches else f"other_{data.kind}"
            yield Message(f"replay.{key}", sha256=data.sha256)
        if truth := self.manifest.truth_file:
            key = "replay.same_truth" if self.truth_matches else "replay.other_truth"
            yield Message(key, file=truth_file_name(truth), sha256=truth.sha256)
        elif not self.truth_matches:
            yield Message("replay.no_truth")
        if self.old_reading:
            yield from self.old_reading.findings()
        if self.refusal:
            yield Message("replay.refused", why=self.refusal.message)
            yield from self.refusal.details
        elif self.differences:
            yield Message("replay.figures_differ", differ=len(self.differences), figures=count)
        else:
            key = "replay.others_agree" if self.corrected else "replay.figures_agree"
            tolerance = f"{Decimal(repr(TOLERANCE)):e}"
            yield Message(key, figures=count - len(self.corrected), tolerance=tolerance)
        yield from _listed(self.differences, most)
        yield from explanations(self.manifest.version, self.corrected)
        yield from _listed(self.corrected, most)
        if self.manifest.version != VERSION:
            yield Message("replay.version", made=shorten(self.manifest.version), now=VERSION)
        if self.is_edited:
            yield Message("replay.edited")

    def as_json(self, t: Translator) -> dict[str, Any]:
        return {
            "agrees": self.agrees,
            "data_matches": self.data_matches,
            "read_differently": self.old_reading is not None,
            "old_reading": self.old_reading and self.old_reading.options,
            "figures": len(by_path(self.manifest.figures)),
            "differences": [difference._asdict() for difference in self.differences],
            "corrected": [figure._asdict() for figure in self.corrected],
            "notes": [t.say(finding) for finding in self.findings(most=0)],
        }


def replay(html: str, table: bytes | None, tasks: Tasks, truth_file: bytes | None = None) -> Replay:
    manifest = read_manifest(html, tasks)
    task, data = tasks[manifest.task](), manifest.data
    if data is None:
        return replay_on(task, html, manifest, Dataset())
    if table is None:
        raise Refusal(Message("report.problem.needs_table"))
    if manifest.truth_file and truth_file is None:
        wanted = truth_file_name(manifest.truth_file)
        raise Refusal(Message("report.problem.needs_truth_file", file=wanted))
    source: str | bytes = table
    if data.kind == "text" and is_the_data(data, table):
        source = table.decode()
    name = manifest.truth_file.name if manifest.truth_file else None
    truth = None if truth_file is None else TruthFile(truth_file, name)
    dataset = Dataset(source, data.encoding_language, truth_file=truth)
    return replay_on(task, html, manifest, dataset)


def replay_on(task: Task, html: str, manifest: Manifest, dataset: Dataset) -> Replay:
    assert isinstance(dataset.source, str | bytes)
    matches = manifest.data is None or is_the_data(manifest.data, dataset.source)
    is_edited = text_digest(html) != manifest.text_sha256
    replayed = Replay(manifest, matches, has_the_truth(manifest, dataset), [], is_edited=is_edited)
    settings = {**settings_of(task, manifest), **task.fixed}
    try:
        figures = values_of(task, task.summarise(Study(dataset, settings)))
        changed = mismatches(manifest.figures, figures)
        corrected = [one for one in changed if is_corrected(manifest.version, one)]
        differences = [one for one in changed if not is_corrected(manifest.version, one)]
        replayed = replayed._replace(differences=differences, corrected=corrected)
    except Refusal as refusal:
        replayed = replayed._replace(refusal=refusal)
    is_old_table = manifest.data and manifest.version != VERSION and replayed.data_matches
    # While the page awaits jobs this outcome is thrown away, and the replay is run again.
    if is_old_table and not replayed.agrees and not dataset.deferred:
        reading = old_reading(task, html, manifest.figures, dataset, settings)
        replayed = replayed._replace(old_reading=reading)
    return replayed


def settings_of(task: Task, manifest: Manifest) -> dict[str, Raw]:
    """The manifest's settings that this version knows and that differ from their defaults."""
    given = {name: raw for name, raw in manifest.settings.items() if raw is not None}
    subject = Subject(task, Study(Dataset(), given))
    return {
        setting.name: given[setting.name]
        for setting in subject.settings
        if setting.name in given and given[setting.name] != default_text(setting)
    }


def is_the_data(data: Data, source: str | bytes) -> bool:
    content = source.encode() if isinstance(source, str) else source
    return any(sha256(form).hexdigest() == data.sha256 for form in _forms(data, content))


def has_the_truth(manifest: Manifest, dataset: Dataset) -> bool:
    """Whether the dataset has the report's truth file, or like the report has none."""
    wanted, given = manifest.truth_file, dataset.truth_file
    if wanted is None:
        return given is None or manifest.data is None
    return given is not None and is_the_data(wanted, given.content)


def truth_file_name(data: Data) -> Message:
    key = "replay.truth_file.named" if data.name else "replay.truth_file.unnamed"
    return Message(key, name=_as_json(data.name), size=data.size)


def _forms(data: Data, content: bytes) -> Iterator[bytes]:
    yield content
    if data.kind == "text":
        # A text area changes line endings, and an editor may add a mark or a last line break.
        text = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").removesuffix(b"\n")
        yield from (text, text + b"\n")


def _as_json(value: Any) -> str:
    """Written as JSON, text from a file cannot send a terminal its control codes."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:200] + "…"


def _listed(figures: Sequence[Mismatch], most: int) -> Iterator[Message]:
    yield from map(_worded, figures[:most])
    if len(figures) > most > 0:
        yield Message("replay.more", more=len(figures) - most)


def _worded(difference: Mismatch) -> Message:
    path, reported = _as_json(difference.path)[1:].removesuffix('"'), _as_json(difference.reported)
    if difference.is_missing:
        return Message("replay.missing", path=path, reported=reported)
    now = _as_json(difference.recomputed)
    return Message("replay.figure", path=path, reported=reported, recomputed=now)
