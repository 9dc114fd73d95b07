"""Guesses the truth and the model's column in a table of two classes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles import checks, scores
from metrics_core.reading.roles.assigner import RoleAssigner, Roles
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.roles.vectors import which_classes
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.labels import binary_labels
from metrics_core.reading.values.names import OUTPUT, TRUTH, Hint
from metrics_core.reading.values.table import Table

# In a clinic's sheet, that is what the truth is often called.
_GROUP = re.compile("group|分组|组别", re.I)
_is_binary = attrgetter("is_binary")
# The pairs of truth and prediction that a flag such as `true_positive` or `is_right` may mark.
_FLAGGED = ({(1, 1)}, {(0, 0)}, {(0, 1)}, {(1, 0)}, {(0, 0), (1, 1)}, {(0, 1), (1, 0)})


def binary_roles(
    table: Table,
    label: str | None,
    score: Sequence[str],
    predicted: Sequence[str],
    taken: Sequence[Column] = (),
    positive: str | None = None,
    *,
    convert: bool = True,
) -> Roles:
    """The truth and either scores or predicted labels, guessed where not given.

    With `convert`, a guessed score may be read as a confidence, or as the other class's.
    """
    if score and predicted:
        raise Refusal(Message("reading.scores_or_predicted"), setting="predicted")
    assigner = RoleAssigner(table, taken)
    outputs = assigner.take(score, "score") + assigner.take(predicted, "predicted")
    given = [Profile(table, column) for column in outputs]
    truth = assigner.take_truth(label, outputs)
    assigner.use_one_hot()
    truth = truth or _truth(assigner, given)
    output, holds_labels = (
        (given[0], bool(predicted)) if given else _output(assigner, truth, positive)
    )
    outputs = tuple(_of_positive(assigner, truth, one, positive) for one in given or [output])
    if outputs[0] != output.column:
        output = Profile(table, outputs[0])
    if label is None:
        _check_truth(assigner, truth, output, holds_labels)
    if label is None and not given:
        if not truth.hint and not output.hint and output.column.index < truth.column.index:
            assigner.note("reading.swapped", truth.column, output.column)
        elif holds_labels:
            assigner.note_order(truth, output.column)
    if holds_labels:
        return Roles(truth.column, predicted=outputs, notes=assigner.notes)
    roles = Roles(truth.column, scores=outputs, notes=assigner.notes)
    if not convert:
        return roles
    meaning = scores.meaning(output, truth, scores.decisions(assigner.free, truth), positive)
    if given or not meaning.is_sure:
        return replace(roles, notes=(*roles.notes, *meaning.offers(output.column)))
    return replace(
        roles,
        percent=meaning.percent,
        confidence_in=meaning.confidence_in,
        complement=outputs if meaning.other_class else (),
    )


def _truth(assigner: RoleAssigner, given: Sequence[Profile]) -> Profile:
    outputs = given[:1] or checks.clearest(assigner.named(OUTPUT))
    output = checks.sole(outputs)
    fitting = _without_flags([one for one in assigner.free if one.is_binary], outputs[:2])
    settled = [one for one in fitting if Hint.TRUE in one.hint]
    labelled = [one for one in fitting if one.hint & (Hint.LABEL | Hint.GRADE)]
    labelled = [one for one in labelled if not one.hint & OUTPUT]
    unnamed = [one for one in fitting if not one.hint or (not output and _GROUP.search(one.name))]
    unnamed = checks.likeliest_first(unnamed, outputs)
    if settled and not any(one.is_wholly_named for one in settled):
        # `label` yields to `true_species` only where it is the model's own decision.
        whole = [one for one in labelled if one.is_wholly_named]
        settled = [one for one in whole if not (output and _is_cut(one, output))] + settled
        settled += [one for one in unnamed if output and _is_flag(settled[-1], one, output)]
    else:
        settled = [one for one in settled if one.is_wholly_named]
    labelled = checks.with_alternatives(labelled, unnamed, output)
    if len(labelled) == 1 and not assigner.named(Hint.PREDICTED, _is_binary):
        # With no other prediction column, `label` may be it, and a similar one the truth.
        alike = [one for one in unnamed if one.classes.keys() == labelled[0].classes.keys()]
        if len(assigner.free) > (1 if given else 2):
            labelled += alike
    if not given and assigner.first_of_pair():
        first, second = assigner.free
        swap = (second.is_binary and not first.is_binary and first.is_numeric) or (
            second.is_known_binary and first.has_fractions
        )
        unnamed = [second if swap and not first.is_known_binary else first]
    discrete = assigner.named(Hint.TRUE | Hint.LABEL, lambda one: not one.has_fractions)
    if len(assigner.free) > 2 and (len(unnamed) != 1 or unnamed[0].hint):
        unnamed += [one for one in fitting if one.hint == Hint.OTHER]
    return assigner.pick(
        "label",
        checks.paired_truths(assigner, given, _is_binary),
        settled,
        [one for one in discrete if one.hint == Hint.TRUE and one.is_wholly_named] and discrete,
        labelled,
        discrete + unnamed if len(assigner.free) > 2 else discrete,
        unnamed,
        assigner.only_free() if given else assigner.beside_output(),
    )


def _without_flags(fitting: list[Profile], outputs: Sequence[Profile]) -> list[Profile]:
    """Without the columns that follow from a named truth and the prediction."""
    truths = [one for one in fitting if one.is_wholly_named and one.hint & (Hint.TRUE | Hint.LABEL)]
    return [
        one
        for one in fitting
        if one in truths
        or not any(_is_flag(one, truth, output) for truth in truths for output in outputs)
    ]


def _is_flag(flag: Profile, truth: Profile, output: Profile) -> bool:
    """Whether a column marks one cell of the confusion matrix, or the right or the wrong rows."""
    rows = {
        (marked, (int(actual), int(value >= 0.5)))
        for marked, actual, value in zip(flag.coded, truth.coded, output.coded, strict=True)
        if marked is not None and actual is not None and value is not None
    }
    if not flag.is_known_binary or len({cell for _, cell in rows}) < 3:
        return False
    return any(all((marked == 1) == (cell in cells) for marked, cell in rows) for cells in _FLAGGED)


def _is_cut(labels: Profile, output: Profile) -> bool:
    """Whether labels are what the scores decide, or scores the confidence in the labels."""
    return scores.is_cut_at_half(labels, output) or scores.is_confidence(output, labels)


def _check_truth(
    assigner: RoleAssigner, truth: Profile, output: Profile, holds_labels: bool
) -> None:
    is_named = truth.hint & TRUTH
    may_be_decisions = not is_named and not holds_labels and assigner.width > 2
    if may_be_decisions and scores.is_cut_at_half(truth, output):
        message = Message(
            "reading.no_truth", label=shorten(truth.name), other=shorten(output.column.name)
        )
        others = [one for one in assigner.free if one.is_binary]
        choices = [one.column.reference for one in (*others, truth)]
        raise Refusal(message, setting="label", choices=choices)

    def fits(one: Profile) -> bool:
        return one.is_binary and not (output.has_fractions and scores.is_cut_at_half(one, output))

    checks.check_truth(assigner, truth, output, fits, checks.correlation)


def _output(assigner: RoleAssigner, truth: Profile, positive: str | None) -> tuple[Profile, bool]:
    """The model's column, and whether it holds predicted labels rather than scores."""

    def is_labels(profile: Profile) -> bool:
        named_score = Hint.SCORE in profile.hint and profile.is_numeric
        return not named_score and profile.holds_labels_like(truth)

    def is_scores(profile: Profile) -> bool:
        return profile.is_numeric and not is_labels(profile)

    predicted = assigner.named(Hint.PREDICTED, is_labels)
    predicted = checks.outputs_of(truth, predicted) or checks.clearest(predicted)
    other_labels = assigner.unnamed(is_labels) + assigner.named(Hint.LABEL, is_labels)
    named = assigner.named(OUTPUT, is_scores)
    named = checks.outputs_of(truth, named) or checks.clearest(named)
    unnamed = assigner.unnamed(lambda one: is_scores(one) and not one.is_id)
    vectors = [one for one, spread in assigner.vectors() if len(spread.added) == 2]
    if vectors and not any(one.is_clearly_named for one in named):
        return assigner.pick("score", vectors), False
    if len(named) == 2:
        named = scores.of_positive_class(named, truth, positive)
    if predicted and predicted[0].is_clearly_named:
        candidates = _scores_behind(assigner, truth, predicted[0], named, unnamed)
    elif named:
        candidates = checks.with_alternatives(named, predicted + unnamed + other_labels, truth)
    else:
        # A nameless number beside an empty `score`, or beside labels, may be someone's age.
        candidates = unnamed and checks.clearest(assigner.named(OUTPUT)) + unnamed
        if len(unnamed) == 1 and not unnamed[0].is_soft_probability:
            candidates += [one for one in other_labels if _leads(one, unnamed[0], truth)]
    if len(candidates) > 1:
        raise _which_output(assigner, candidates, [*predicted, *other_labels])
    if candidates:
        return assigner.pick("score", candidates), False
    bad_scores = [] if predicted else assigner.named(Hint.SCORE, lambda one: one.is_clearly_named)
    labels = checks.with_alternatives(predicted, other_labels, truth) or other_labels
    if labels and not bad_scores:
        return assigner.pick("predicted", labels), True
    last = assigner.pick(
        "score",
        bad_scores,
        assigner.named(OUTPUT),
        assigner.named(Hint.GRADE, is_scores),
        assigner.only_free(),
    )
    is_words = not last.is_numeric and Hint.SCORE not in last.hint
    return last, is_words and (last.shares_classes(truth) or len(last.classes) == 2)


def _leads(one: Profile, other: Profile, truth: Profile) -> bool:
    return checks.correlation(one, truth).size > checks.correlation(other, truth).size


def _scores_behind(
    assigner: RoleAssigner,
    truth: Profile,
    predicted: Profile,
    named: Sequence[Profile],
    unnamed: Sequence[Profile],
) -> list[Profile]:
    """The scores to prefer to named predicted labels. The labels are among them if in doubt."""
    is_pair = bool(checks.outputs_of(truth, [predicted]))
    sure = [
        one
        for one in named
        if scores.surely_decides(one, predicted)
        or one.has_technical_name
        or (one.is_wholly_named and (one.is_soft_probability or not is_pair))
    ]
    if sure:
        return sure
    possible = [
        one
        for one in (*named, *unnamed)
        if (one.is_soft_probability or scores.cut_between(one, predicted))
        and (one.hint or not is_pair)
    ]
    if possible and not is_pair:
        return [predicted, *possible]
    for one in (*possible, *named)[:1]:
        remedy = {"score": (one.column.reference,), "predicted": ""}
        assigner.note("reading.unused_score", predicted.column, one.column, remedy=remedy)
    return []


def _which_output(
    assigner: RoleAssigner, candidates: Sequence[Profile], labels: Sequence[Profile]
) -> Refusal:
    """Asks for the scores, and offers any predicted labels in their place."""
    offers = [
        Message(
            "reading.may_be_predicted",
            column=shorten(one.column.name),
            values=listed(sorted(one.names), 3),
            remedy={"predicted": (one.column.reference,), "score": ""},
        )
        for one in labels
        if one in candidates
    ]
    numeric = [one for one in candidates if one.is_numeric or one not in labels]
    return assigner.ask("score", numeric, offers[:3])


def _of_positive(
    assigner: RoleAssigner, truth: Profile, output: Profile, positive: str | None
) -> Column:
    """The column itself or, if its cells are vectors, their part for the positive class."""
    spread = assigner.spread_of(output.column)
    if spread is None or len(spread.added) != 2:
        return output.column
    names = assigner.table.classes(truth.column).names
    if not set(names) <= set(spread.classes):
        raise which_classes(spread, names)
    (labels,) = binary_labels(assigner.table, [truth.column], positive)
    if labels.positive not in spread.classes:
        raise which_classes(spread, names)
    return spread.added[spread.classes.index(labels.positive)]
