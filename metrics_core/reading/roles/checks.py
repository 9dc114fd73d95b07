"""The checks that every task's guesses pass: a name proposes a role, and the values decide."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from metrics_core.reading.roles.assigner import Fits, RoleAssigner
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.names import OUTPUT, Hint, subject_of

# How much better another column must agree with the predictions to cast doubt on the truth.
_MARGIN = 0.1
# Agreement of this many standard errors is seldom chance.
_SURE = 2


class Agreement(NamedTuple):
    """How closely two columns go together in the sample: 0 by chance, and at most 1."""

    size: float
    rows: int

    @property
    def is_sure(self) -> bool:
        return self.size * sqrt(self.rows) >= _SURE


Measure = Callable[[Profile, Profile], Agreement]


def correlation(first: Profile, second: Profile) -> Agreement:
    """The size of Pearson's correlation, with two classes counted as 0 and 1."""
    both = zip(first.coded, second.coded, strict=True)
    pairs = [(x, y) for x, y in both if x is not None and y is not None]
    if not pairs:
        return Agreement(0, 0)
    xs, ys = map(_unit_vector, zip(*pairs, strict=True))
    return Agreement(abs(fsum(x * y for x, y in zip(xs, ys, strict=True))), len(pairs))


def _unit_vector(values: Sequence[float]) -> list[float]:
    # Scaled first, so that no square overflows.
    largest = max(map(abs, values)) or 1
    mean = fsum(value / largest for value in values) / len(values)
    centred = [value / largest - mean for value in values]
    length = sqrt(fsum(value * value for value in centred)) or 1
    return [value / length for value in centred]


def same_classes(first: Profile, second: Profile) -> Agreement:
    """Cohen's kappa of two columns of classes."""
    rows = len(first.keys)
    same = sum(x == y and x is not None for x, y in zip(first.keys, second.keys, strict=True))
    by_chance = sum(size * second.classes[key] for key, size in first.classes.items()) / rows
    return Agreement((same - by_chance) / (rows - by_chance or 1), rows)


def clearest(named: Sequence[Profile]) -> list[Profile]:
    """Without names such as `credit_score` or `age_class`, if any other name is clear."""
    return [one for one in named if one.is_clearly_named] or list(named)


def paired_truths(assigner: RoleAssigner, given: Sequence[Profile], fits: Fits) -> list[Profile]:
    """Each `X` that has a `predicted_X` beside it, with any column that is simply `actual`."""
    outputs = given or clearest(assigner.named(OUTPUT))
    plain = assigner.named(Hint.TRUE | Hint.LABEL, lambda one: one.is_wholly_named and fits(one))
    if plain:
        # Beside a named truth, the `fraud` that goes with `fraud_prob` is the model's decision.
        outputs = [one for one in outputs if Hint.PREDICTED in one.hint]
    subjects = {one.subject for one in outputs if _predicts_its_subject(one)} - {""}
    paired = [
        one
        for one in assigner.free
        if subjects and subject_of(one.name, Hint.TRUE) in subjects and fits(one)
    ]
    settled = [one for one in plain if Hint.TRUE in one.hint]
    if all(one in plain for one in paired):
        # `y` beside `y_pred` says no more than `y` does alone.
        return []
    return ([one for one in paired if Hint.TRUE in one.hint] or paired) + settled


def outputs_of(truth: Profile, named: Sequence[Profile]) -> list[Profile]:
    """The columns that are named as predictions of this very truth."""
    subject = subject_of(truth.name, Hint.TRUE)
    if truth.is_wholly_named and truth.hint & (Hint.TRUE | Hint.LABEL):
        return []
    return [one for one in named if _predicts_its_subject(one) and one.subject == subject != ""]


def _predicts_its_subject(output: Profile) -> bool:
    """True of `age_pred` and `estimated_age`, but `credit_score` does not predict `credit`."""
    return Hint.PREDICTED in output.hint or output.has_technical_name


def with_alternatives(
    named: Sequence[Profile],
    alternatives: Sequence[Profile],
    partner: Profile | None,
    measure: Measure = correlation,
) -> list[Profile]:
    """The named candidates, followed by the nameless ones unless the values confirm the name.

    A clear name is believed. One such as `credit_score` must agree with its `partner`, the truth
    or the prediction, better than every alternative, and either surely or as the only probability.
    """
    named = clearest(named)
    if not named or not alternatives or named[0].is_clearly_named:
        return named
    if len(named) == 1 and partner:
        own = measure(named[0], partner)
        is_only_probability = [
            one for one in (*named, *alternatives) if one.is_soft_probability
        ] == named
        stands_out = is_only_probability and partner.is_binary
        leads = all(measure(alternative, partner).size < own.size for alternative in alternatives)
        if leads and (own.is_sure or stands_out):
            return named
    return [*named, *alternatives]


def likeliest_first(
    candidates: Sequence[Profile], outputs: Sequence[Profile], measure: Measure = correlation
) -> list[Profile]:
    """Candidates for the truth, in order of their agreement with the first output."""
    if len(candidates) < 2 or not outputs:
        return list(candidates)
    return sorted(candidates, key=lambda one: -measure(one, outputs[0]).size)


def check_truth(
    assigner: RoleAssigner, truth: Profile, output: Profile, fits: Fits, measure: Measure
) -> None:
    """Asks for the truth if no name settled it and another column suits the output better."""
    if (truth.has_technical_name and truth.hint & ~OUTPUT) or outputs_of(truth, [output]):
        return
    least = measure(truth, output).size + _MARGIN
    better = [
        one
        for one in assigner.free
        if not one.hint & (Hint.ID | Hint.PREDICTED)
        and not (one.hint & OUTPUT and one.has_technical_name)
        and fits(one)
        and (agreement := measure(one, output)).size > least
        and agreement.is_sure
    ]
    if better:
        raise assigner.ask("label", [*better, truth])


def sole(candidates: Sequence[Profile]) -> Profile | None:
    return candidates[0] if len(candidates) == 1 else None
