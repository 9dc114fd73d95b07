"""The multiclass page's table of classes, and its view of the chosen one."""

from metrics_core.metrics.binary.confusion import FPR, SPECIFICITY
from metrics_core.metrics.binary.curves import Point, drawn_points
from metrics_core.metrics.multiclass.definitions import AVERAGING
from metrics_core.study import Study, settings
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.inputs import source
from metrics_core.tasks.one_vs_rest.page import ClassViews, order_setting


def _curve(study: Study, name: str) -> list[Point] | None:
    sweep = results.sweep(study, name)
    return None if sweep is None else drawn_points(sweep)


CLASSES = ClassViews(
    calculator="multiclass",
    noun="class",
    plural="classes",
    focus=settings.text("focus_class").for_data(),
    order=order_setting("class_order"),
    list_all=settings.flag("every_class"),
    classes=results.classes,
    ways=AVERAGING,
    averages=lambda study: [
        *results.averages(study).results,
        *results.of_probabilities(study).results,
    ],
    curve=_curve,
    has_rows=lambda study: source(study) == "rows",
    further_cards=(SPECIFICITY, FPR),
)
