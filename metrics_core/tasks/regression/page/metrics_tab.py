"""The regression Metrics tab: its charts, its cards and the table of the largest errors."""

import math

from markupsafe import Markup

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, intermediate_text, percent_text, result_text
from metrics_core.metrics.regression import definitions as regression
from metrics_core.metrics.regression.results import error_quantiles, first_rows
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page import figures
from metrics_core.tasks.regression.page.figures import measure, shared_legend, tolerance_text
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Button, Card, Cards, Content, Legend, Remark
from metrics_core.views.components.content import fragment
from metrics_core.views.components.fields import field
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.page.layout import Layered, Tab
from metrics_core.views.page.metrics_view import card_regions
from metrics_core.views.result_text import metric_name, percentage, steps_text, value_text
from metrics_core.views.translator import Translator

_LONGEST_ID = 60
# In characters, on a card that is a third of the row.
_ROOM_FOR_TERMS = 18
_BAR = Markup(
    '<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">'
    '<rect width="{}" height="1"/></svg><span>{}</span>'
)


def answer(study: Study, t: Translator) -> Content:
    averages = results.averages(study)
    mae, bias = averages.mae.number, averages.bias.number
    if mae is None or bias is None:
        return ""

    def size(value: float) -> str:
        return f"{result_text(abs(value))} {measure(study)}".strip()

    side = "high" if bias > 0 else "low" if bias < 0 else "even" if mae else "exact"
    return Remark(t(f"answer.regression.{side}", mae=size(mae), bias=size(bias)), "answer")


def first_errors(study: Study, t: Translator) -> Content:
    """The errors of the first rows, worked out to show where the sums' terms come from."""
    used = sample(study)
    worked = [steps_text(regression.ERROR.of(row), t) for row in first_rows(used.errors)]
    letters = "counted" if used.errors.counted else "weighted" if used.rows.weights else "plain"
    return fragment(
        "regression/first_errors",
        formula=t.text.write(regression.ERROR.expression).replace("-", "−"),
        worked=[step.replace("-", "−") for step in worked],
        more=len(worked) < len(used.errors.truth),
        letters=t(f"regression.letters.{letters}"),
    )


def average_cards(study: Study, t: Translator) -> Cards:
    averages, unit = results.averages(study), measure(study)
    squared = unit and (f"{unit}²" if unit.isalpha() else f"({unit})²")
    skipped = results.mape_skipped(study)
    return Cards(
        [
            Card(averages.mae, unit=unit),
            Card(averages.bias, unit=unit),
            Card(averages.mse, unit=squared),
            Card(averages.rmse, unit=unit),
            Card(averages.mape, foot=_foot(t("note.mape_skipped", count=skipped) * bool(skipped))),
            _quantile_cards(study, t)[0],
            Card(averages.r2),
        ],
        math.inf if _has_long_terms(study) else 0,
        bounded=True,
    )


def _has_long_terms(study: Study) -> bool:
    """Whether the errors that a sum writes out need a wider card, as 0.562248 does."""
    errors = sample(study).errors
    written = (intermediate_text(error) for error in errors.values[: len(first_rows(errors))])
    return sum(map(len, written)) > _ROOM_FOR_TERMS


def asked_cards(study: Study, t: Translator) -> Cards:
    """The cards that need a tolerance or a scale."""
    cards = [
        Card(result, foot=_foot(t("regression.tolerance_foot", size=tolerance_text(study))))
        for result in results.beyond_tolerance(study)
    ]
    return Cards([*cards, *(Card(result) for result in results.scaled(study))], bounded=True)


def quantile_cards(study: Study, t: Translator) -> Cards:
    return Cards(_quantile_cards(study, t)[1:], bounded=True)


@derived
def _quantile_cards(study: Study, t: Translator) -> list[Card]:
    """The quantiles' cards. The first, the median, is shown among the averages."""
    errors = sample(study).errors
    places = error_quantiles(errors)
    how = "rank" if errors.ordered.interpolates else "weight"

    def placed(result: Result) -> Card:
        key, foot = result.metric.key, ""
        if key in places:
            foot = t(
                f"regression.quantile_{how}",
                of="e" if key in regression.OF_SIGNED else "|e|",
                share=intermediate_text((regression.OF_SIZES | regression.OF_SIGNED)[key]),
                whole=intermediate_text(errors.weight),
                position=intermediate_text(places[key].position),
            )
        return Card(result, unit=measure(study), foot=_foot(foot))

    return list(map(placed, results.quantiles(study)))


def largest_errors(study: Study, t: Translator) -> Content:
    used, largest = sample(study), results.largest(study)
    if not largest:
        return Remark(t("regression.largest.none"), "hint")
    weights, named = used.rows.weights, largest[0].id is not None
    *measured, share_name = (metric_name(result.metric, t) for result in largest[0].results)
    head = cells(t("read_as.line"), *[t("setting.id.label")] * named)
    head += [Cell(name, measure(study)) for name in measured]
    if weights:
        head.append(
            Cell(t("setting.count.label" if used.errors.counted else "setting.weight.label"))
        )
    body = []
    for row, line, name, (*numbers, share) in largest:
        go = {"data-line": line, "aria-label": t("regression.largest.go", line=line)}
        texts = [(name or "")[:_LONGEST_ID]] * named
        texts += [value_text(result, t).replace("-", "−") for result in numbers]
        texts += [count_text(weights[row])] if weights else []
        bar = Cell(
            percentage(share), style="share", content=_BAR.format(share.value, percentage(share))
        )
        body.append(
            [Cell(str(line), content=Button(str(line), None, go, link=True)), *cells(*texts), bar]
        )
    together = percent_text(min(math.fsum(error.results[-1].number or 0 for error in largest), 1.0))
    return [
        Remark(t("regression.largest.together", count=len(body), share=together), "hint"),
        Table(t("regression.largest.title"), [[*head, Cell(share_name)]], body),
    ]


def _foot(text: str) -> list[Remark]:
    return [Remark(text)] if text else []


def error_fields(study: Study, t: Translator) -> Content:
    return [field(study, t, one) for one in (results.MEASURE, results.TOLERANCE, results.SCALE)]


FIGURES = {
    "fit": Layered(figures.fit, figures.fit_band, shared_legend),
    "residuals": Layered(figures.residuals, figures.residuals_band, shared_legend),
    "distribution": Layered(figures.distribution, figures.distribution_band, shared_legend),
}
TAB = Tab(
    regions={
        "answer": answer,
        **FIGURES,
        "legend": lambda study, t: Legend(shared_legend(study, t)),
        "first-errors": first_errors,
        "largest-errors": largest_errors,
        **card_regions(
            {
                "average-cards": average_cards,
                "asked-cards": asked_cards,
                "quantile-cards": quantile_cards,
            }
        ),
    },
    inputs={"error-fields": error_fields},
)
