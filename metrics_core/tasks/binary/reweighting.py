"""Weights the negatives so that the rows have a target prevalence (rule 36)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress, repeat
from operator import mul
from typing import NamedTuple, Self

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.numbers import intermediate_text
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.numerics.sums import total
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study
from metrics_core.study.rows import Rows
from metrics_core.tasks.binary.options import REWEIGHT, TARGET_PREVALENCE

# Products of several sums of weights must stay within the range of doubles.
_LARGEST_FACTOR = 10**30
_UNDO = {REWEIGHT.name: ""}


class Target(NamedTuple):
    """A target prevalence, and the weight that each class had before it was reached."""

    prevalence: Fraction
    positives: Fraction
    negatives: Fraction

    @classmethod
    def of(cls, study: Study, truth: bytes, weights: Sequence[float] | None) -> Self:
        if (prevalence := study[TARGET_PREVALENCE]) is None:
            names = {"setting": REWEIGHT, "target": TARGET_PREVALENCE}
            raise Refusal(Message("problem.reweight_needs_target", **names, remedy=_UNDO))
        sizes = (
            members.count(1) if weights is None else total(compress(weights, members))
            for members in (truth, truth.translate(OTHER_CLASS))
        )
        target = cls(*map(decimal_fraction, (prevalence, *sizes)))
        if not target.positives or not target.negatives:
            raise Refusal(Message("problem.reweight_needs_classes", remedy=_UNDO))
        if max(target.factor, 1 / target.factor) > _LARGEST_FACTOR:
            message = Message("problem.target_too_far", target=prevalence)
            raise Refusal(message, setting=TARGET_PREVALENCE.name)
        return target

    @property
    def factor(self) -> Fraction:
        """What each negative's weight is multiplied by."""
        return self.positives * (1 - self.prevalence) / (self.negatives * self.prevalence)

    @property
    def own_prevalence(self) -> Fraction:
        return self.positives / (self.positives + self.negatives)

    def weights(self, truth: bytes, before: Sequence[float] | None) -> list[float]:
        factors = map((float(self.factor), 1.0).__getitem__, truth)
        return list(factors if before is None else map(mul, factors, before))

    def fields(self) -> dict[str, object]:
        return {
            "prevalence": float(self.prevalence),
            "own_prevalence": float(self.own_prevalence),
            "negative_weight": float(self.factor),
        }

    def numbers(self) -> dict[str, object]:
        """The parameters of a message that describes it."""
        return {
            "target": float(self.prevalence),
            "own": intermediate_text(self.own_prevalence),
            "factor": intermediate_text(self.factor),
        }


@dataclass(frozen=True, eq=False)
class Reweighting:
    """A target as it applies to one sample, whose `weights` were those `before`.

    `positive_lines` marks the table's used lines that are positive, or belong to a positive unit.
    """

    target: Target
    weights: Sequence[float]
    before: Sequence[float] | None
    positive_lines: bytes

    def applied_to(self, rows: Rows) -> Rows:
        lines, before = self.positive_lines, rows.weights
        are_lines = before is self.before and len(lines) == len(self.weights)
        weights = self.weights if are_lines else self.target.weights(lines, before)
        numbers = self.target.numbers()
        note = Message("note.reweighted", **numbers, rule=Rule.REWEIGHTING, remedy=_UNDO)
        return replace(rows, weights=weights, has_weight_column=True, notes=(*rows.notes, note))

    def exact(
        self, whole: Sequence[int], unit: Fraction, wanted: bytes
    ) -> tuple[list[int], Fraction]:
        """The `wanted` lines' weights in whole units, from their own. Lines without any weigh 1."""
        multiples = self.target.factor.as_integer_ratio()
        each = map(multiples.__getitem__, compress(self.positive_lines, wanted))
        return list(map(mul, each, whole or repeat(1))), unit / multiples[1]
