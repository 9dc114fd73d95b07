"""Sorts a study's notes for its report: what a reader must be warned of, and mere details."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.inference.options import INTERVALS
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Rule
from metrics_core.views.report.statements import NOT_FOR
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator

# Notes on which rows were used. They stand under what was tested.
_ABOUT_ROWS = (
    *("reading.left_out_missing", "reading.left_out_invalid", "note.zero_weight"),
    *(
        "note.gaps_elsewhere",
        "note.part",
        "note.dated_test",
        "note.counted",
        "note.weighted",
        "note.common_rows",
    ),
    *("report.note.no_truth", "report.note.no_prediction"),
    *("report.note.unjudged_queries", "report.note.unanswered_queries"),
)
# Notes that only explain. Any other is taken for a caution, so that a new one is never hidden.
_DETAILS = (
    *("note.chosen", "note.equally_good", "note.not_floored", "note.turned_probability"),
    "note.near_best",
    *("note.fitted_line", "note.fewer_bins", "note.weighted_bins", "note.dependent_bins"),
    *("note.certain", "note.relevant_items", "note.rank_column", "note.units_not_blocks"),
    *("note.fitted_here", "combination.on_part", "combination.at_limits"),
    *("reading.other_sheets", "reading.unused"),
    *("multiclass.note.likeliest", "multiclass.note.rows_are", "multiclass.note.totals"),
    *("multiclass.note.blanks", "shapes.note.joined", "shapes.note.models"),
    "periods.",
    *("multilabel.note.without_", "multilabel.note.sets_decide", "multilabel.note.scores_decide"),
)
# On the page these give advice to the analyst, or numbers that the conclusion has already.
_REWORDED = {
    "note.optimistic": Message("report.caution.optimistic"),
    "combination.validated": Message("combination.optimistic"),
}


class SortedNotes(NamedTuple):
    """A study's notes, by the part of the report that they stand in."""

    cautions: list[Message]
    on_rows: list[Message]
    on_groups: list[Message]
    details: list[Message]

    @classmethod
    def of(cls, subject: Subject, summary: Summary, t: Translator) -> "SortedNotes":
        notes = cls([], [], [], [])
        for note in map(_without_ids, summary.notes):
            if note.key in _ABOUT_ROWS:
                notes.on_rows.append(note)
            elif note.params.get("rule") == Rule.GROUPS:
                notes.on_groups.append(note)
            elif note.key.startswith(_DETAILS):
                notes.details.append(note)
        cautions = [
            *_of_models(subject, summary, t),
            *subject.task.outline().cautions(subject.study),
            *_of_evidence(subject, summary, t),
        ]
        return notes._replace(cautions=cautions)


def _is_caution(note: Message) -> bool:
    is_elsewhere = note.key in (*_ABOUT_ROWS, "note.aggregated") or note.key.startswith(_DETAILS)
    return not is_elsewhere and note.params.get("rule") != Rule.GROUPS


def _of_models(subject: Subject, summary: Summary, t: Translator) -> Iterator[Message]:
    """Each caution once. It names the models that it holds for, unless it holds for them all."""
    models, titles = summary.parts.get("models", {}), subject.estimates(t).models
    holders: dict[str, tuple[Message, list[object]]] = {}
    for model, own in zip(titles, models.values(), strict=False):
        for note in filter(_is_caution, map(_without_ids, own.notes)):
            holders.setdefault(t.say(note), (note, []))[1].append(model.title)
    for note in filter(_is_caution, map(_without_ids, summary.notes)):
        holders.setdefault(t.say(note), (note, []))
    for note, names in holders.values():
        note = _REWORDED.get(note.key, note)
        is_shared = len(names) in (0, len(models))
        yield note if is_shared else Message("evidence.named_note", name=names, note=note)


def _of_evidence(subject: Subject, summary: Summary, t: Translator) -> Iterator[Message]:
    estimates = subject.estimates(t)
    every: Sequence[Summary] = [*summary.parts.get("models", {}).values()] or [summary]
    if left_out := max(one.rows.left_out if one.rows else 0 for one in every):
        yield Message(f"report.caution.left_out{'_at_most' * bool(every[1:])}", count=left_out)
    differences = (one.differences.get(estimates.metric.key) for one in summary.comparisons)
    if any(one and one.verdict == "not_shown" for one in differences):
        yield Message("report.caution.not_equal")
    if not subject.study[INTERVALS]:
        yield Message("report.no_intervals")
    yield Message("report.not_for")
    if stated := subject.study[NOT_FOR]:
        yield Message("report.caution.not_for", stated=stated)


def _without_ids(note: Message) -> Message:
    """A report names no row or query, so a note that lists some has a shorter wording there."""
    key = "report." + note.key.removeprefix("shapes.")
    return Message(key, count=note.params["count"]) if key in _ABOUT_ROWS else note
