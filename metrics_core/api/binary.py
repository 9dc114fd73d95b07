"""Two classes."""

from __future__ import annotations

from metrics_core.api.results import (
    Column,
    Evaluation,
    InputError,
    Language,
    raw_settings,
    study_of,
)
from metrics_core.evaluation.binary import counts as typed
from metrics_core.evaluation.binary import task
from metrics_core.evaluation.binary.threshold import has_scores, sweep, threshold
from metrics_core.evaluation.study import Study
from metrics_core.metrics import curves
from metrics_core.metrics.confusion import DEFAULT_BETA, Confusion


class BinaryEvaluation(Evaluation):
    """The metrics at one threshold and, where there are scores, over all thresholds."""

    @property
    def counts(self) -> Confusion:
        """A named tuple of `tp`, `fp`, `fn` and `tn`."""
        assert self._summary.counts is not None
        return self._summary.counts

    @property
    def threshold(self) -> float | None:
        """None without scores."""
        return threshold(self._study) if self._has_scores() else None

    def at(self, threshold: float) -> BinaryEvaluation:
        """The same data at another threshold. Nothing is read or sorted again."""
        moved = self._scored().with_settings(**raw_settings({"threshold": threshold}))
        return BinaryEvaluation._of(task.TASK, moved)

    def roc_curve(self) -> list[tuple[float, float, float]]:
        """(threshold, FPR, TPR), from flagging nothing through every distinct score.

        Empty without both classes.
        """
        points = curves.points(sweep(self._scored()))
        return [(p.threshold, *xy) for p, xy in zip(points, curves.roc(points), strict=False)]

    def pr_curve(self) -> list[tuple[float, float, float]]:
        """(threshold, recall, precision) at every distinct score. Empty without positives."""
        points = curves.points(sweep(self._scored()))
        pairs = zip(points[1:], curves.precision_recall(points), strict=False)
        return [(point.threshold, *xy) for point, xy in pairs]

    def _has_scores(self) -> bool:
        return self._task == task.TASK.name and has_scores(self._study)

    def _scored(self) -> Study:
        if not self._has_scores():
            raise InputError(self._t("problem.needs_scores"))
        return self._study


def binary(
    labels: Column,
    scores: Column | None = None,
    *,
    predicted: Column | None = None,
    threshold: float | None = None,
    positive: object = None,
    lower_is_positive: bool = False,
    beta: float = DEFAULT_BETA,
    skip_invalid: bool = False,
    language: Language = "en",
) -> BinaryEvaluation:
    """Evaluate `scores`, or `predicted` labels, against the true `labels`.

    `positive` names the positive class where the labels do not (1/2, Good/Poor). Rows with a
    missing value are left out and counted; an invalid one raises `InputError`, unless
    `skip_invalid` leaves it out too.

    >>> binary(["ill", "ill", "well"], [3.2, 1.1, 1.4], positive="ill").auc.text
    '0.5000'
    """
    if (scores is None) == (predicted is None):
        raise TypeError("give either scores or predicted")
    study = study_of(
        {"label": labels, "score": scores, "predicted": predicted},
        language,
        threshold=threshold,
        positive=positive,
        lower_is_positive="score" if lower_is_positive and scores is not None else None,
        beta=beta,
        skip_invalid=bool(skip_invalid),
    )
    return BinaryEvaluation._of(task.TASK, study)


def counts(
    *, tp: int, fp: int, fn: int, tn: int, beta: float = DEFAULT_BETA, language: Language = "en"
) -> BinaryEvaluation:
    """Evaluate a confusion matrix.

    >>> counts(tp=0, fp=0, fn=100, tn=9900).precision.reason
    'TP + FP = 0: nothing was predicted positive.'
    """
    study = study_of({}, language, tp=tp, fp=fp, fn=fn, tn=tn, beta=beta)
    return BinaryEvaluation._of(typed.TASK, study)
