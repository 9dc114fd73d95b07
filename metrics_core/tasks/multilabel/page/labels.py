"""The multilabel page's table of labels, and its view of the chosen one."""

from metrics_core.metrics.binary.curves import Point, drawn_points
from metrics_core.metrics.multilabel.definitions import AVERAGING
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.one_vs_rest.page import ClassViews, order_setting


@derived
def _curve(study: Study, name: str) -> list[Point] | None:
    sweep = results.sweep(study, name)
    return None if sweep is None else drawn_points(sweep)


LABELS = ClassViews(
    calculator="multilabel",
    noun="label",
    plural="labels",
    focus=settings.text("focus_label").for_data(),
    order=order_setting("label_order"),
    list_all=settings.flag("every_label"),
    classes=results.labels,
    ways=AVERAGING,
    averages=lambda study: [*results.averages(study), *results.of_scores(study)],
    curve=_curve,
)
