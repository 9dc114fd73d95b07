"""A binary table, or four counts, under other tools' conventions."""

from metrics_core.formula import Undefined
from metrics_core.inference import other_tools
from metrics_core.inference.other_tools import Discrepancy, Line
from metrics_core.metrics.binary.confusion import ACCURACY, BALANCED_ACCURACY, Confusion
from metrics_core.metrics.binary.other_tools import midpoint, strictly_beyond
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import any_number, shorten
from metrics_core.study import Study, derived
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks import other_tools as shared
from metrics_core.tasks.binary import calibration, results
from metrics_core.tasks.binary.options import BETA
from metrics_core.tasks.binary.sample import has_probabilities, has_scores, labels, sweep
from metrics_core.tasks.binary.threshold import threshold


def of_counts(study: Study, counts: Confusion) -> list[Discrepancy]:
    return shared.zero_division(_zeroed(study, counts))


def of_table(study: Study) -> list[Discrepancy]:
    counts = results.counts(study)
    if not has_scores(study):
        return [*of_counts(study, counts), *_first_level(study)]
    ap = results.areas(study)[1]
    no_ap = [other_tools.line(ap, 0.0, other_tools.NOT_AVAILABLE)] if ap.number is None else []
    return [
        # Those that come and go as the slider moves are last, so that the others stay put.
        *_of_curves(study),
        *_clipped(study),
        *_first_level(study),
        *_cut_off(study),
        *_equal_is_negative(study),
        *shared.zero_division([*_zeroed(study, counts), *no_ap]),
    ]


def _zeroed(study: Study, counts: Confusion) -> list[Line]:
    if not sum(counts):
        return []  # The other tools take rows, and there are none.
    # scikit-learn averages the recalls of the classes that occur, and one alone is the accuracy.
    only_recall = ACCURACY.of(counts.values()).value
    return [
        one._replace(others=(only_recall, other_tools.NOT_AVAILABLE))
        if one.subject is BALANCED_ACCURACY
        else one
        for one in shared.zeroed(counts.results(study[BETA]))
    ]


def _equal_is_negative(study: Study) -> list[Discrepancy]:
    here, cut = results.counts(study), threshold(study)
    there = strictly_beyond(sweep(study), cut)
    lines = [
        *(Line(cell, n, [m]) for cell, n, m in zip(Confusion._fields, here, there, strict=True)),
        *other_tools.side_by_side(here.results(study[BETA]), there.results(study[BETA])),
    ]
    remark = Message("differences.on_the_threshold", threshold=cut)
    return other_tools.discrepancy("equal_score", Rule.THRESHOLD, ("keras",), lines, remark)


def _cut_off(study: Study) -> list[Discrepancy]:
    cut = threshold(study)
    lines = [Line("cut_off", cut, [midpoint(sweep(study), cut)])]
    return other_tools.discrepancy("cut_off", Rule.TIED_SCORES, ("proc",), lines)


def _first_level(study: Study) -> list[Discrepancy]:
    truth = labels(study)[0]
    if truth.negative is None or _sorts_first(truth.positive, truth.negative):
        return []
    here = results.counts(study)
    swapped = Confusion(*reversed(here))
    lines = other_tools.side_by_side(here.results(study[BETA]), swapped.results(study[BETA]))
    for auc in results.areas(study)[:1]:
        if not isinstance(auc.value, Undefined):
            lines.append(other_tools.line(auc, 1 - auc.value))
    names = {"positive": shorten(truth.positive), "negative": shorten(truth.negative)}
    return other_tools.discrepancy(
        "first_level", None, ("yardstick",), lines, Message("differences.levels", **names)
    )


def _sorts_first(name: str, other: str) -> bool:
    """Whether R's `factor` surely puts `name` first. Beyond ASCII that depends on the locale."""
    number, other_number = any_number(name), any_number(other)
    if number is not None and other_number is not None:
        return number < other_number
    return (name + other).isascii() and name.casefold() < other.casefold()


@derived
def _of_curves(study: Study) -> list[Discrepancy]:
    auc, ap = results.areas(study)
    return shared.of_curves(sweep(study), auc, ap)


@derived
def _clipped(study: Study) -> list[Discrepancy]:
    if not has_probabilities(study):
        return []

    def with_floor(floor: float) -> Study:
        return study.facet(**{LOG_FLOOR.name: repr(floor)})

    if not calibration.floored_rows(with_floor(max(study[LOG_FLOOR], shared.FLOAT32_EPSILON))):
        return []
    return shared.clipped(
        calibration.log_loss(study),
        study[LOG_FLOOR],
        lambda floor: calibration.log_loss(with_floor(floor)),
    )
