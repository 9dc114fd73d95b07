"""A paragraph for the methods section of a paper. It needs no interval to have been computed."""

from collections.abc import Iterator

from metrics_core.study.rows import WEIGHT
from metrics_core.study.split import PART, SPLIT
from metrics_core.views.report.evidence import evidence_methods
from metrics_core.views.report.manifest import VERSION
from metrics_core.views.report.outline import paragraph
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def methods(subject: Subject, t: Translator) -> str:
    sentences = [
        *_rows(subject, t),
        *subject.outline.methods(subject.study, t),
        *evidence_methods(subject.study, subject.task.name, t),
        t("methods.software", version=VERSION),
    ]
    return paragraph(t, sentences)


def _rows(subject: Subject, t: Translator) -> Iterator[str]:
    study, tally = subject.study, subject.outline.tally(subject.study)
    if tally:
        yield t("methods.rows", count=tally.used)
    if not subject.has_table:
        return
    if tally and tally.left_out:
        yield t("methods.left_out", count=tally.left_out)
    if study[SPLIT]:
        yield t("methods.split", part=t(f"split.{study[PART]}"))
    if study[WEIGHT]:
        yield t("note.weighted", column=study[WEIGHT])
