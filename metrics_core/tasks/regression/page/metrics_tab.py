"""The cards of regression, and the table of the largest errors."""

import math

from markupsafe import Markup

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, intermediate_text, percent_text
from metrics_core.metrics.regression import definitions as regression
from metrics_core.metrics.regression.results import first_rows, quantile_places
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page.figures import measure, tolerance_text
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.card_intervals import with_intervals
from metrics_core.views.components.cards import Card, card, card_list
from metrics_core.views.formats.result_text import percentage, steps_text, value_text
from metrics_core.views.page.calculator import Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_LONGEST_ID = 60


@derived
def first_errors(study: Study, t: Translator) -> str:
    """Where the terms of the sums come from."""
    found = sample(study)
    worked = [steps_text(regression.ERROR.of(row), t) for row in first_rows(found.errors)]
    letters = "counted" if found.errors.counted else "weighted" if found.rows.weights else "plain"
    return fragment(
        "regression/first_errors",
        t,
        formula=t.text.write(regression.ERROR.expression).replace("-", "−"),
        worked=[step.replace("-", "−") for step in worked],
        more=len(worked) < len(found.errors.truth),
        letters=t(f"regression.letters.{letters}"),
    )


@derived
def average_cards(study: Study, t: Translator) -> str:
    found, unit = results.averages(study), measure(study)
    squared = unit and (f"{unit}²" if unit.isalpha() else f"({unit})²")
    skipped = results.mape_skipped(study)
    return _listed(
        study,
        [
            card(found.mae, t, unit=unit),
            card(found.bias, t, unit=unit),
            card(found.mse, t, unit=squared),
            card(found.rmse, t, unit=unit),
            card(found.mape, t, extra=_foot(t("note.mape_skipped", count=skipped) * bool(skipped))),
            _quantile_cards(study, t)[0],
            card(found.r2, t),
        ],
        t,
    )


@derived
def asked_cards(study: Study, t: Translator) -> str:
    """Those that a tolerance or a scale brings."""
    cards = [
        card(result, t, extra=_foot(t("regression.tolerance_foot", size=tolerance_text(study))))
        for result in results.beyond_tolerance(study)
    ]
    return _listed(study, [*cards, *(card(result, t) for result in results.scaled(study))], t)


@derived
def quantile_cards(study: Study, t: Translator) -> str:
    return _listed(study, _quantile_cards(study, t)[1:], t)


@derived
def _quantile_cards(study: Study, t: Translator) -> list[Card]:
    """The first is the median, which is shown among the averages."""
    errors = sample(study).errors
    places = quantile_places(errors)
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
        return card(result, t, unit=measure(study), extra=_foot(foot))

    return list(map(placed, results.quantiles(study)))


@derived
def largest_errors(study: Study, t: Translator) -> str:
    found, listed = sample(study), results.largest(study)
    weights = found.rows.weights
    rows, shares = [], []
    for row, line, name, (*numbers, share) in listed:
        cells = [value_text(result, t).replace("-", "−") for result in numbers]
        if weights:
            cells.append(count_text(weights[row]))
        assert isinstance(share.value, float)
        shares.append(share.value)
        rows.append((line, name and name[:_LONGEST_ID], cells, share.value, percentage(share)))
    return fragment(
        "regression/largest",
        t,
        rows=rows,
        named=any(error.id is not None for error in listed),
        weighing=weights and ("count" if found.errors.counted else "weight"),
        together=percent_text(min(math.fsum(shares), 1.0)),
        unit=measure(study),
    )


def _listed(study: Study, cards: list[Card], t: Translator) -> str:
    return card_list(with_intervals(study, "regression", cards, t), t)


def _foot(text: str) -> Markup | None:
    return Markup('<p class="legend">{}</p>').format(text) if text else None


REGIONS: Regions = {
    "first-errors": first_errors,
    "average-cards": average_cards,
    "asked-cards": asked_cards,
    "quantile-cards": quantile_cards,
    "largest-errors": largest_errors,
}
