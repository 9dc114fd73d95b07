"""Twenty samples in score order, cut one at a time."""

from metrics_core.demos import pieces
from metrics_core.demos.controls import Range
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.areas import auc_and_ap
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.study import Study
from metrics_core.views.components import XY, Chart, Content, Mark, fragment
from metrics_core.views.components.curves import pointer_readings, pr_chart, pr_steps, roc_chart
from metrics_core.views.components.figure import result_figure
from metrics_core.views.page.layout import Page
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator

# The binary calculator's own example. No two scores are equal, so each cut is a threshold.
TRUTH = bytes([1, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0])
_HUNDREDTHS = (97, 91, 86, 82, 77, 71, 66, 62, 57, 53, 47, 44, 39, 34, 29, 24, 19, 14, 9, 4)
SCORES = [hundredths / 100 for hundredths in _HUNDREDTHS]

CUT = Range("cut", first=0, last=len(SCORES), start=10)

_SWEEP = Sweep.of(TRUTH, SCORES)
_CURVE = curves.points(_SWEEP)


def controls(study: Study, t: Translator) -> Content:
    cut = CUT.position(study)
    samples = [(_cell(rank, cut), result_text(score, 2)) for rank, score in enumerate(SCORES)]
    return fragment("demos/samples", samples=samples, slider=CUT, cut=cut)


def sentence(study: Study, t: Translator) -> Content:
    cut = CUT.position(study)
    if cut == CUT.first:
        return t("demo.twenty-samples.nothing")
    if cut == CUT.last:
        auc, ap = (value_text(area, t) for area in auc_and_ap(_SWEEP))
        return t("demo.twenty-samples.everything", auc=auc, ap=ap)
    threshold, counts = _CURVE[cut]
    precision = pieces.rate_texts(counts, t)["precision"]
    step = t(
        f"demo.twenty-samples.{_cell(cut - 1, cut)}",
        rank=cut,
        threshold=threshold,
        positives=counts.tp + counts.fn,
        negatives=counts.fp + counts.tn,
    )
    change = "rises" if TRUTH[cut - 1] else "falls"
    return step + t(f"demo.twenty-samples.{change if counts.fp else 'perfect'}", value=precision)


def figures(study: Study, t: Translator) -> Content:
    cut = CUT.position(study)
    return [_roc(cut, t), _pr(cut, t)]


def working(study: Study, t: Translator) -> Content:
    return pieces.matrix_and_rates(_CURVE[CUT.position(study)].counts, t)


def _cell(rank: int, cut: int) -> str:
    flagged, cleared = ("tp", "fn") if TRUTH[rank] else ("fp", "tn")
    return flagged if rank < cut else cleared


def _roc(cut: int, t: Translator) -> Content:
    chart, points = roc_chart(_CURVE, t), curves.roc(_CURVE)[: cut + 1]
    marks = [chart.line([(0, 0), (1, 1)], "reference"), *_drawn_so_far(chart, points, cut)]
    description = t("demo.roc_point", **pieces.rate_texts(_CURVE[cut].counts, t))
    readings = pointer_readings(_CURVE[: cut + 1], points, "roc.reading", t)
    drawing = chart.draw(description, marks, readings)
    return result_figure(t, t("roc.title"), drawing, pieces.rates(_CURVE[cut].counts)["recall"])


def _pr(cut: int, t: Translator) -> Content:
    chart, points, counts = pr_chart(t), curves.precision_recall(_CURVE)[:cut], _CURVE[cut].counts
    marks = _drawn_so_far(chart, pr_steps(points), cut) if points else []
    description = t("demo.pr_point", **pieces.rate_texts(counts, t))
    readings = pointer_readings(_CURVE[1:], points, "pr.reading", t)
    drawing = chart.draw(description, marks, readings)
    return result_figure(t, t("pr.title"), drawing, pieces.rates(counts)["precision"])


def _drawn_so_far(chart: Chart, line: list[XY], cut: int) -> list[Mark]:
    """The curve up to the cut. Its newest stretch has the colour of the sample that drew it."""
    marks = [chart.area(line), chart.line(line)]
    if cut:
        newest = list(dict.fromkeys(line))[-2:]
        marks.append(chart.line(newest, f"newest {_cell(cut - 1, cut)}"))
    return [*marks, chart.dot(line[-1])]


PAGE = Page(
    {"controls": controls, "sentence": sentence, "figures": figures, "working": working},
    slider=CUT.as_only_slider(),
)
