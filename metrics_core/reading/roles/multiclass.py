"""Guesses the truth, the predicted classes and the probabilities in a table of several classes."""

from collections.abc import Sequence

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles import checks
from metrics_core.reading.roles.assigner import RoleAssigner, Roles
from metrics_core.reading.roles.probabilities import find_classes, match_probabilities
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.roles.scores import sum_to_one
from metrics_core.reading.roles.vectors import which_classes
from metrics_core.reading.values.cells import listed
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint
from metrics_core.reading.values.table import Table


def multiclass_roles(
    table: Table,
    label: str | None,
    predicted: Sequence[str],
    probabilities: Sequence[str],
    taken: Sequence[Column] = (),
    *,
    percent: bool = False,
) -> Roles:
    """The truth and predicted classes, probabilities or both, guessed where not given."""
    assigner = RoleAssigner(table, taken)
    outputs = assigner.take(predicted, "predicted")
    probability_columns = assigner.take(probabilities, "probability")
    truth = assigner.take_truth(label, outputs + probability_columns)
    assigner.use_one_hot()
    truth = truth or _truth(
        assigner, [Profile(table, one) for one in outputs], bool(probability_columns)
    )
    if not probability_columns and len(outputs) < 2:
        columns = _named_after_classes(assigner, truth, percent)
        columns = columns or _vector(assigner, truth, bool(outputs))
        probability_columns = assigner.take([column.reference for column in columns], "probability")
    if not outputs and (output := _predicted(assigner, truth, bool(probability_columns))):
        outputs = (output.column,)
        if label is None:
            assigner.note_order(truth, output.column)
    if label is None and outputs:
        output = Profile(table, outputs[0])
        checks.check_truth(assigner, truth, output, output.shares_classes, checks.same_classes)
    probability_columns = tuple(
        part for column in probability_columns for part in _parts(assigner, truth, column)
    )
    return Roles(truth.column, (), outputs, probability_columns, assigner.notes)


def _is_classes(assigner: RoleAssigner, profile: Profile) -> bool:
    is_vector = assigner.spread_of(profile.column) is not None
    return not is_vector and (not profile.has_fractions or len(assigner.free) <= 2)


def _truth(assigner: RoleAssigner, given: Sequence[Profile], has_probabilities: bool) -> Profile:
    def fits(profile: Profile) -> bool:
        return _is_classes(assigner, profile)

    output = checks.sole(given[:1] or checks.clearest(assigner.named(Hint.PREDICTED, fits)))
    settled = assigner.named(Hint.TRUE, fits)
    labelled = assigner.named(Hint.LABEL | Hint.GRADE, fits)
    unnamed = assigner.unnamed(fits)
    if output and any(map(output.shares_classes, settled + labelled + unnamed)):
        # A column with none of the predicted classes is an input, however it is named.
        settled, labelled, unnamed = (
            [one for one in tier if one.shares_classes(output) or _is_plainly_truth(one)]
            for tier in (settled, labelled, unnamed)
        )
    if whole := [one for one in settled if one.is_wholly_named]:
        settled = whole
    elif settled and output:
        settled = [one for one in labelled if one.is_wholly_named] + settled
    if len(labelled) == len(assigner.free) == 2:
        # Of `label,truth`, only `label` is ever the prediction.
        labelled = [one for one in labelled if "truth" in one.name.lower()] or labelled
    alternatives = unnamed
    may_have_probabilities = (
        assigner.vectors() or sum(one.is_soft_probability for one in assigner.free) > 1
    )
    if not (output or has_probabilities or may_have_probabilities):
        # A single other column with the same classes must be the prediction.
        alike = [one for one in unnamed if any(map(one.shares_classes, labelled))]
        alternatives = [] if len(alike) == 1 or len(assigner.free) == 2 else unnamed
    return assigner.pick(
        "label",
        checks.paired_truths(assigner, given, fits),
        settled,
        checks.with_alternatives(labelled, alternatives, output, checks.same_classes),
        [] if given or has_probabilities else assigner.first_of_pair() or assigner.beside_output(),
        unnamed,
        assigner.only_free(),
    )


def _is_plainly_truth(profile: Profile) -> bool:
    return profile.is_wholly_named and profile.has_technical_name


def _predicted(assigner: RoleAssigner, truth: Profile, has_probabilities: bool) -> Profile | None:
    named = assigner.named(Hint.PREDICTED, truth.shares_classes)
    alike = assigner.unnamed(truth.shares_classes)
    alike += assigner.named(Hint.LABEL, truth.shares_classes)
    if not has_probabilities:
        # These may spell the classes in another way, which is asked about later.
        strange = assigner.named(Hint.PREDICTED, lambda one: _is_classes(assigner, one))
        strange = [one for one in strange if one.is_clearly_named or not alike]
        named = checks.outputs_of(truth, strange) or named or strange
    elif not named:
        return None
    named = checks.outputs_of(truth, named) or checks.with_alternatives(
        named, alike, truth, checks.same_classes
    )
    last = [one for one in assigner.only_free() if truth.has_fractions >= one.has_fractions]
    if not (named or alike or last):
        _refuse_unmatched_probabilities(assigner, truth)
    return assigner.pick("predicted", named, alike, last)


def _named_after_classes(assigner: RoleAssigner, truth: Profile, percent: bool) -> list[Column]:
    """The columns named after the classes, if each class has exactly one."""
    candidates = [
        one for one in assigner.free if (one.lies_within(0, 100) if percent else one.is_probability)
    ]
    if len(candidates) < 2 or not assigner.table.has_header:
        return []
    names = assigner.table.classes(truth.column).names
    classes = find_classes(names, [one.column for one in candidates])
    if sorted(classes.values()) != sorted(names):
        return []
    matched = [one for one in candidates if one.column in classes]
    # A class that is never the truth has a column too: it shows in the rows' sums.
    extended = [
        one
        for one in candidates
        if one in matched or (one.has_fractions and one.hint != Hint.OTHER)
    ]
    if extended != matched and sum_to_one(extended, 100 if percent else 1):
        matched = extended
    return [one.column for one in matched] if len(matched) > 1 else []


def _vector(assigner: RoleAssigner, truth: Profile, has_predicted: bool) -> list[Column]:
    """The column of probability vectors, unless predicted classes spare the question it raises."""
    vectors = [spread for _, spread in assigner.vectors()]
    if has_predicted or any(map(truth.shares_classes, assigner.free)):
        vectors = [spread for spread in vectors if set(truth.names) <= set(spread.classes)]
        return list(vectors[0].sources) if len(vectors) == 1 else []
    if len(vectors) > 1:
        columns = [spread.sources[0] for spread in vectors]
        message = Message("reading.which_column.score", columns=listed([c.name for c in columns]))
        raise Refusal(message, setting="probability", choices=[c.reference for c in columns])
    return [spread.sources[0] for spread in vectors]


def _parts(assigner: RoleAssigner, truth: Profile, column: Column) -> Sequence[Column]:
    """The column itself or, if its cells are vectors, one column for each class."""
    spread = assigner.spread_of(column)
    if spread is None:
        return [column]
    names = assigner.table.classes(truth.column).names
    if not set(names) <= set(spread.classes):
        raise which_classes(spread, names)
    return spread.added


def _refuse_unmatched_probabilities(assigner: RoleAssigner, truth: Profile) -> None:
    """Refuses columns named after classes, saying why they are not probabilities."""
    numeric = [one for one in assigner.free if one.is_numeric]
    if len(numeric) < 2 or not assigner.table.has_header:
        return
    names = assigner.table.classes(truth.column).names
    classes = find_classes(names, [one.column for one in numeric])
    named = [one for one in numeric if one.column in classes]
    is_percent = len(named) > 1 and sum_to_one(named, 100)
    if sum(one.has_fractions for one in named) < 2 and not is_percent:
        return
    match_probabilities(names, [one.column for one in numeric])
    message = Message("reading.not_probabilities", columns=listed([one.name for one in named]))
    offer = Message("reading.sums_to_100", remedy={"percent": True})
    raise Refusal(message, details=[offer] if is_percent else [], setting="probability")
