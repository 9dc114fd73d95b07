"""Guesses the truth and the model's column where both are numbers: regression and ranking."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles import checks
from metrics_core.reading.roles.assigner import RoleAssigner, Roles
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import any_number, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import OUTPUT, TRUTH, Hint
from metrics_core.reading.values.table import Table

_RANK_NAME = re.compile(r"rank(ing)?|pos(ition)?|排名|名次|位置", re.I)
_RANKS_SEEN = 60
_is_numeric = attrgetter("is_numeric")


def regression_roles(
    table: Table, label: str | None, predicted: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    assigner = RoleAssigner(table, taken)
    outputs = assigner.take(predicted, "predicted")
    given = [Profile(table, column) for column in outputs]
    truth = assigner.take_truth(label, outputs) or _truth(assigner, given, Hint.PREDICTED)
    output = given[0] if given else _output(assigner, truth, "predicted", Hint.PREDICTED)
    if label is None:
        checks.check_truth(assigner, truth, output, _is_numeric, checks.correlation)
    if label is None and not given:
        assigner.note_order(truth, output.column)
    return Roles(truth.column, predicted=outputs or (output.column,), notes=assigner.notes)


def ranking_roles(
    table: Table, label: str | None, scores: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    assigner = RoleAssigner(table, taken)
    if label is None and not scores and assigner.first_of_pair():
        first, second = assigner.free
        if first.has_fractions and second.is_numeric and not second.has_fractions:
            assigner.note("reading.swapped", second.column, first.column)
            return Roles(second.column, (first.column,), notes=assigner.notes)
    outputs = assigner.take(scores, "score")
    given = [Profile(table, column) for column in outputs]
    truth = assigner.take_truth(label, outputs) or _truth(assigner, given, OUTPUT)
    if label is None and _is_rank(truth, assigner.width):
        others = [one.column for one in (*assigner.free, truth) if _may_be_grades(one)]
        message = Message("reading.rank_is_no_grade", column=shorten(truth.column.name))
        raise Refusal(message, setting="label", choices=[one.reference for one in others])
    if not outputs:
        outputs = (_output(assigner, truth, "score", OUTPUT).column,)
        if label is None:
            assigner.note_order(truth, outputs[0])
    return Roles(truth.column, scores=outputs, notes=assigner.notes)


def _truth(assigner: RoleAssigner, given: Sequence[Profile], hint: Hint) -> Profile:
    output = checks.sole(given[:1] or checks.clearest(assigner.named(hint, _is_numeric)))
    unnamed = assigner.unnamed(_is_numeric)
    settled = assigner.named(Hint.TRUE, _is_numeric)
    labelled = assigner.named(TRUTH, _is_numeric)
    if settled:
        whole = [one for one in settled if one.is_wholly_named]
        plain = [one for one in labelled if one.is_wholly_named and one.has_technical_name]
        settled = whole or plain + settled
    unnamed = checks.likeliest_first(unnamed, [output] if output else [])
    only_pair = len(unnamed) == 2 and not given and not assigner.named(OUTPUT)
    # With no column named as the output, a single other number must be that.
    alternatives = unnamed if given or assigner.named(OUTPUT) or len(unnamed) > 1 else []
    return assigner.pick(
        "label",
        # In a ranking, `score` beside `pred_score` is another model's.
        checks.paired_truths(assigner, given, lambda one: one.is_numeric and not one.hint & hint),
        settled,
        checks.with_alternatives(labelled, alternatives, output),
        # An empty or mistyped `actual` must not hand its role to some other number.
        assigner.named(Hint.TRUE),
        assigner.only_free() if given else assigner.first_of_pair(),
        [] if given else assigner.beside_output(),
        unnamed[:1]
        if only_pair and not assigner.table.has_header
        else unnamed + checks.clearest(assigner.named(TRUTH)),
    )


def _output(assigner: RoleAssigner, truth: Profile, setting: str, hint: Hint) -> Profile:
    named = assigner.named(hint, _is_numeric)
    others = assigner.named(Hint.SCORE & ~hint, _is_numeric) + assigner.unnamed(_is_numeric)
    others = [one for one in others if one not in named]
    return assigner.pick(
        setting,
        checks.outputs_of(truth, named),
        checks.with_alternatives(named, others, truth),
        assigner.named(hint, lambda one: one.is_clearly_named or not others),
        others,
        [one for one in assigner.only_free() if one.hint != Hint.OTHER],
    )


def _may_be_grades(column: Profile) -> bool:
    return (column.is_numeric or column.is_known_binary) and not column.hint & OUTPUT


def _is_rank(column: Profile, width: int) -> bool:
    """Whether a column is named as ranks or, nameless in a wider table, counts 1, 2, 3, …"""
    if _RANK_NAME.fullmatch(column.name):
        return True
    if column.hint & TRUTH or width < 3:
        return False
    rows = range(min(column.table.row_count, _RANKS_SEEN))
    ranks = [any_number(cell) or 0 for cell in column.table.cells(rows, column.column)]
    counts_up = all(after in (before + 1, ranks[0]) for before, after in pairwise(ranks))
    return ranks[0] in (0, 1) and max(ranks) >= ranks[0] + 2 and counts_up
