"""A binary score column as numbers, converted to the positive class's score where it is not one."""

from collections.abc import Sequence
from dataclasses import replace
from operator import not_

from metrics_core import reading
from metrics_core.problems import Message
from metrics_core.reading import Column, Labels, Numbers, Roles
from metrics_core.reading.values import conversions
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.column import union
from metrics_core.study import Study, derived
from metrics_core.study.columns import (
    COMPLEMENT,
    LOWER_IS_POSITIVE,
    PAIR_CLASSES,
    PERCENT,
    SCORE,
    SKIP_INVALID,
    chosen_column,
    chosen_columns,
    numbers,
    table,
)
from metrics_core.study.rows import rows_in_lines
from metrics_core.tasks.binary.options import (
    AGGREGATE,
    CONFIDENCE_IN,
    DETECTION_LIMITS,
    POSITIVE,
)


def read_scores(study: Study, roles: Roles, column: Column) -> Numbers:
    """One model's scores. `roles` are those of all the models, and say what was guessed."""
    scores, limits = numbers(study, column), detection_limits(study, column)
    notes = []
    if limits:
        scores = conversions.at_limits(scores, limits)
        # A unit's mean is taken of the limits themselves.
        is_ordered = study[DETECTION_LIMITS] == "order" and study[AGGREGATE] != "mean"
        scores = conversions.past_limits(scores, limits) if is_ordered else scores
        notes.append(
            Message(
                "reading.detection_limits" if is_ordered else "reading.at_detection_limits",
                column=shorten(column.name),
                count=rows_in_lines(study, limits),
                example=shorten(table(study).cell(min(limits), column)),
                remedy={DETECTION_LIMITS.name: "invalid"},
            )
        )
    if _is_percent(study, roles, column):
        scores = conversions.from_percent(table(study), scores)
        notes.append(Message("reading.percent", column=shorten(column.name)))
    as_it_is = {CONFIDENCE_IN.name: "", COMPLEMENT.name: "", SCORE.name: _references(roles.scores)}
    if column in roles.scores[:1] and (predicted := confidence_in(study, roles)):
        scores = _from_confidence(study, scores, _predicted(study, roles.label, predicted))
        names = {"column": shorten(column.name), "other": shorten(predicted.name)}
        notes.append(Message("reading.confidence", **names, remedy=as_it_is))
    elif _is_complement(study, roles, column):
        before, scores = scores, conversions.complemented(scores)
        notes.append(Message("reading.complement", column=shorten(column.name), remedy=as_it_is))
        if _distinct(scores) < _distinct(before) and len(scores.invalid) == len(before.invalid):
            remedy = {**as_it_is, LOWER_IS_POSITIVE.name: (column.reference,)}
            notes.append(Message("reading.complement_ties", remedy=remedy))
    return replace(scores, notes=tuple(notes)) if notes else scores


def score_formula(study: Study, roles: Roles, column: Column) -> str:
    """What a threshold is compared with, in terms of the table's own columns."""
    score = f"{column.name} / 100" if _is_percent(study, roles, column) else column.name
    if column in roles.scores[:1] and (predicted := confidence_in(study, roles)):
        positive = _predicted(study, roles.label, predicted).positive
        return f"({score} if {predicted.name} means {positive} else 1 - {score})"
    return f"1 - {score}" if _is_complement(study, roles, column) else score


def _is_percent(study: Study, roles: Roles, column: Column) -> bool:
    return study[PERCENT] or (roles.percent and column in roles.scores[:1])


def _is_complement(study: Study, roles: Roles, column: Column) -> bool:
    return column in (*roles.complement, *chosen_columns(study, COMPLEMENT))


def confidence_in(study: Study, roles: Roles) -> Column | None:
    """The predicted labels that the first model's scores are the confidence in, if they are."""
    return chosen_column(study, CONFIDENCE_IN) or roles.confidence_in


@derived
def detection_limits(study: Study, column: Column) -> dict[int, tuple[bool, float]]:
    scores = numbers(study, column)
    if not scores.invalid or study[DETECTION_LIMITS] == "invalid":
        return {}
    return conversions.beyond_limits(table(study), scores)


def _predicted(study: Study, truth: Column, labels: Column) -> Labels:
    columns = [truth, labels]
    return reading.binary_labels(table(study), columns, study[POSITIVE], study[PAIR_CLASSES])[1]


def _from_confidence(study: Study, scores: Numbers, predicted: Labels) -> Numbers:
    if predicted.invalid:
        reading.select_rows(table(study), [predicted], study[SKIP_INVALID])
    turned = conversions.complemented(scores, map(not_, predicted.flags))
    # Without its label, a confidence says nothing.
    return replace(turned, missing=union([turned.missing, predicted.missing, predicted.invalid]))


def _references(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.reference for column in columns)


def _distinct(scores: Numbers) -> int:
    return len({value for value in scores.values if value == value})
