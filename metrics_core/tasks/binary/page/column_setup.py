"""What the binary calculator adds to the Columns view: the positive class, and each direction."""

from typing import Any

from metrics_core.reading import Column
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, attempt
from metrics_core.study.columns import (
    COMPLEMENT,
    IGNORE,
    LABEL,
    LOWER_IS_POSITIVE,
    OUTPUTS,
    PAIR_CLASSES,
    PERCENT,
    PREDICTED,
    SCORE,
    chosen_columns,
)
from metrics_core.study.facets import of_model
from metrics_core.study.settings import Raw, RawSettings, Setting
from metrics_core.tasks.binary.options import (
    AGGREGATE,
    CONFIDENCE_IN,
    DETECTION_LIMITS,
    POSITIVE,
    THRESHOLD,
)
from metrics_core.tasks.binary.page.inputs import CLEARED_WITH_MODELS, positive_and_classes
from metrics_core.tasks.binary.page.kept_thresholds import follow_models
from metrics_core.tasks.binary.results import areas
from metrics_core.tasks.binary.sample import all_roles, sample
from metrics_core.tasks.binary.scores import confidence_in
from metrics_core.views.components import Content, Field, field
from metrics_core.views.components.fields import member_check
from metrics_core.views.page.columns.switches import choice, direction, switch
from metrics_core.views.page.reading import ColumnSetup
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

_LONGEST_CLASS = 16


def _under(study: Study, t: Translator, column: Column, role: Setting[Any]) -> Content:
    if role is LABEL:
        return _positive_class(study, t)
    return _direction(study, t, column) if role is SCORE else ""


def _positive_class(study: Study, t: Translator) -> Content:
    positive, classes = positive_and_classes(study)
    buttons = [
        choice(shorten(name, _LONGEST_CLASS), {POSITIVE.name: name}, is_chosen=name == positive)
        for name in classes
    ]
    return switch(t("setting.positive.label"), buttons) if buttons else ""


def _direction(study: Study, t: Translator, column: Column) -> Content:
    declared = attempt(lambda study: chosen_columns(study, LOWER_IS_POSITIVE), study) or ()
    assigned = attempt(all_roles, study)
    is_first = assigned is None or column in assigned.scores[:1]
    model = study if is_first else of_model(study, str(column.index))
    auc = next((area.number for area in attempt(areas, model) or ()), None)
    buttons = direction(
        t,
        column,
        # A threshold that was set for one direction means something else in the other.
        {THRESHOLD.name: ""} if is_first else {},
        is_lower=column in declared,
    )
    hint = advice = ""
    if auc is not None and auc < 0.5:
        side = "higher" if column in declared else "lower"
        hint = t(f"columns.positives_are_{side}")
        advice = t(f"columns.direction_{side}", column=shorten(column_title(column, t)))
    return switch(t("columns.positive_side"), buttons, hint, advice)


def _options(study: Study, t: Translator) -> list[Field]:
    assigned = attempt(all_roles, study)
    # A guess that a score is the other class's has a note of its own, which undoes it.
    scores = [one for one in assigned.scores if one not in assigned.complement] if assigned else []
    complements = [
        member_check(
            study, COMPLEMENT, one.reference, t("columns.complement", column=column_title(one, t))
        )
        for one in scores
    ]
    return [
        *(field(study, t, setting) for setting in (DETECTION_LIMITS, *OUTPUTS)),
        *complements,
        field(study, t, AGGREGATE, blank="setting.aggregate.none"),
    ]


def _carried(before: Study, now: Study) -> RawSettings:
    conversion = _conversion(before, now)
    return {**conversion, **follow_models(before, now.with_settings(**conversion))}


def _conversion(before: Study, now: Study) -> RawSettings:
    """How the first score was converted, which a guess no longer says once that is chosen."""
    was = attempt(all_roles, before)
    if not was or not was.scores or now[SCORE][:1] != (was.scores[0].reference,):
        return {}
    labels = confidence_in(before, was)
    guessed: dict[str, Raw] = {
        PERCENT.name: "true" if was.percent else "",
        CONFIDENCE_IN.name: labels.reference
        if labels and labels.reference not in now[IGNORE]
        else "",
        COMPLEMENT.name: tuple(one.reference for one in was.complement),
    }
    return {name: raw for name, raw in guessed.items() if raw and not now.settings.get(name)}


SETUP = ColumnSetup(
    check=sample,
    under=_under,
    options=_options,
    clears={
        LABEL: (POSITIVE, PAIR_CLASSES),
        SCORE: (PREDICTED, *CLEARED_WITH_MODELS),
        PREDICTED: (SCORE, *CLEARED_WITH_MODELS),
    },
    carried=_carried,
)
