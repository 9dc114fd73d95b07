"""More negatives at a fixed TPR and FPR: the ROC point stays while precision falls."""

from metrics_core.demos import pieces
from metrics_core.demos.controls import Lane, Preset, Range, slider_lanes
from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.study import Study
from metrics_core.views.components import Axis, Chart, Content, fragment, unit_axis
from metrics_core.views.components.curves import pr_chart, pr_point, roc_point
from metrics_core.views.components.figure import result_figure
from metrics_core.views.page.layout import Page
from metrics_core.views.translator import Translator

# Each position of the slider brings this many more negatives, and false alarms among them.
_NEGATIVES_A_STEP, _ALARMS_A_STEP = 50, 5
_TP, _FN = 80, 20

BATCHES = Range("batches", first=2, last=40, start=2)


def controls(study: Study, t: Translator) -> Content:
    position = BATCHES.position(study)
    ticks = [(mark, _negatives_text(mark)) for mark in (BATCHES.first, 10, 20, 30, BATCHES.last)]
    lane = Lane(
        t("demo.prevalence.negatives"), position, _negatives_text(position), "", BATCHES, position
    )
    presets = [
        Preset(t("demo.prevalence.preset", negatives=_negatives_text(mark)), {BATCHES: mark})
        for mark in (BATCHES.first, 20, BATCHES.last)
    ]
    scale = Axis("", BATCHES.first, BATCHES.last, ticks)
    return [_flagged(_counts(position), t), slider_lanes(scale, [lane], presets)]


def sentence(study: Study, t: Translator) -> Content:
    position = BATCHES.position(study)
    counts = _counts(position)
    alarms = "most" if counts.fp > counts.tp else "more"
    return t(
        f"demo.prevalence.{'balanced' if position == BATCHES.first else alarms}",
        positives=counts.tp + counts.fn,
        negatives=_negatives_text(position),
        tp=counts.tp,
        fp=counts.fp,
        first=pieces.rate_texts(_counts(BATCHES.first), t)["precision"],
        **pieces.rate_texts(counts, t),
    )


def figures(study: Study, t: Translator) -> Content:
    counts = _counts(BATCHES.position(study))
    return [_roc(counts, t), _pr(counts, t)]


def working(study: Study, t: Translator) -> Content:
    return pieces.matrix_and_rates(_counts(BATCHES.position(study)), t)


def _counts(position: int) -> Confusion:
    alarms = position * _ALARMS_A_STEP
    return Confusion(_TP, alarms, _FN, position * _NEGATIVES_A_STEP - alarms)


def _negatives_text(position: int) -> str:
    return count_text(position * _NEGATIVES_A_STEP)


def _flagged(counts: Confusion, t: Translator) -> Content:
    """Every sample predicted positive, in columns of as many as one step of the slider adds."""
    most = _counts(BATCHES.last)
    return fragment(
        "demos/flagged",
        counts=counts,
        rows=_ALARMS_A_STEP,
        found=int(counts.tp) // _ALARMS_A_STEP,
        alarms=int(counts.fp) // _ALARMS_A_STEP,
        columns=int(most.tp + most.fp) // _ALARMS_A_STEP,
    )


def _roc(counts: Confusion, t: Translator) -> Content:
    chart = Chart(unit_axis(t("roc.x")), unit_axis(t("roc.y")))
    (point,) = roc_point(counts)
    marks = [
        chart.line([(0, 0), (1, 1)], "reference"),
        chart.label((0.62, 0.56), t("roc.chance"), dy=8),
        chart.dot(point, radius=7),
        chart.label((point[0] + 0.03, point[1]), t("demo.prevalence.stays"), dy=-6),
    ]
    description = t("demo.roc_point", **pieces.rate_texts(counts, t))
    drawing = chart.draw(description, marks, [(*point, description)])
    return result_figure(t, t("demo.prevalence.roc"), drawing, pieces.rates(counts)["recall"])


def _pr(counts: Confusion, t: Translator) -> Content:
    chart, first = pr_chart(t), _counts(BATCHES.first)
    start, point = pr_point(first) + pr_point(counts)
    label = t("demo.prevalence.preset", negatives=count_text(counts.fp + counts.tn))
    marks = [
        chart.line([start, point], "newest fp"),
        chart.dot(start, "earlier", radius=5),
        chart.dot(point, radius=7),
        chart.label((point[0] - 0.03, point[1]), label, "end", dy=4),
    ]
    description = t("demo.pr_point", **pieces.rate_texts(counts, t))
    drawing = chart.draw(description, marks, [(*point, description)])
    return result_figure(t, t("demo.prevalence.pr"), drawing, pieces.rates(counts)["precision"])


PAGE = Page(
    {"controls": controls, "sentence": sentence, "figures": figures, "working": working},
    slider=BATCHES.as_only_slider(),
)
