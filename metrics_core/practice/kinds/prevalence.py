"""Problems on what changes, and what does not, when positives become rarer."""

from metrics_core.formula import Symbol
from metrics_core.metrics.binary.confusion import FPR, PRECISION, Confusion
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import slips, small_matrix, story
from metrics_core.practice.problem import Kind, Problem, Slip, ask, step, worked

_TIMES = Symbol("times")


def _screening(draws: Draws) -> Problem:
    ill, healthy = draws.pick(((50, 950), (100, 900), (200, 800), (100, 1900), (100, 400)))
    recall, fpr = draws.pick((60, 70, 80, 90)), draws.pick((2, 4, 10, 20))
    tp, fp = ill * recall // 100, healthy * fpr // 100
    counts = Confusion(tp, fp, ill - tp, healthy - fp)
    equal_classes = Confusion(recall, fpr, 100 - recall, 100 - fpr)
    return Problem(
        ask("screening", total=ill + healthy, ill=ill, recall=recall, fpr=fpr),
        None,
        PRECISION.of(counts.values()),
        [
            *slips(counts, "recall", "prevalence"),
            Slip("equal_classes", PRECISION.of(equal_classes.values())),
        ],
        step("screening", ill=ill, healthy=healthy, recall=recall, fpr=fpr, tp=tp, fp=fp),
        counts,
    )


def _multiplied(draws: Draws) -> tuple[Confusion, int, Confusion]:
    before, times = small_matrix(draws), draws.pick((3, 4, 5, 10))
    return before, times, before._replace(fp=before.fp * times, tn=before.tn * times)


def _more_negatives(draws: Draws) -> Problem:
    before, times, after = _multiplied(draws)
    divided = worked(PRECISION.expression / _TIMES, {**before.values(), "times": times})
    return Problem(
        ask("more_negatives", story=story(draws), times=times),
        before,
        PRECISION.of(after.values()),
        [
            Slip("precision_unchanged", PRECISION.of(before.values())),
            Slip("precision_divided", divided),
            *slips(after, "recall"),
        ],
        step("more_negatives", times=times),
        after,
    )


def _same_roc(draws: Draws) -> Problem:
    before, times, after = _multiplied(draws)
    only_fp = worked(_TIMES * FPR.expression, {**before.values(), "times": times})
    only_negatives = worked(FPR.expression / _TIMES, {**before.values(), "times": times})
    return Problem(
        ask("same_roc", story=story(draws), times=times),
        before,
        FPR.of(after.values()),
        [
            Slip("fpr_multiplied", only_fp),
            Slip("fpr_divided", only_negatives),
            *slips(after, "false_share_of_alerts"),
        ],
        step("more_negatives", times=times),
        after,
    )


SCREENING = Kind("screening", _screening)
MORE_NEGATIVES = Kind("more_negatives", _more_negatives)
SAME_ROC = Kind("same_roc", _same_roc)
