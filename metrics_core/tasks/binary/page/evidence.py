"""The binary task's part in the Compare and Groups tabs."""

from metrics_core.inference.models import models
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.facets import of_model
from metrics_core.tasks.binary import counts_evaluator, other_tools, partial
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.options import (
    CHOOSE,
    KEPT_THRESHOLDS,
    OWN_THRESHOLDS,
    SAME_ALERTS,
    THRESHOLD_INTERVAL,
)
from metrics_core.tasks.binary.page import combination, more_areas, table_notes, threshold_intervals
from metrics_core.tasks.binary.page.distributions import distributions
from metrics_core.tasks.binary.page.kept_thresholds import BY_PLACE
from metrics_core.tasks.binary.page.model_curves import LAYERED
from metrics_core.tasks.binary.results import typed_counts
from metrics_core.tasks.binary.sample import has_scores, roles
from metrics_core.tasks.binary.threshold import threshold_text
from metrics_core.views.components import Content, Field, field
from metrics_core.views.components.fields import direction_check
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_CHANCE, P_FIRST, ROWS, SETTING
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

_COLUMNS = (
    *(ROWS, "auc", P_CHANCE, P_FIRST, "partial_auc", "partial_auc_standardised", SETTING),
    *("recall", "specificity", "precision", "npv", "youden"),
)


def _curves(study: Study, t: Translator) -> Content:
    return [figure(study, t) for figure in LAYERED.values()]


def model_curves(study: Study, name: str, t: Translator) -> Content:
    """The models' ROC or PR curves, each with a dot at its own threshold."""
    return LAYERED[name](study, t)


def _model_fields(study: Study, t: Translator, column: Column, place: int) -> list[Field]:
    """A model's threshold and direction. The first model's threshold is the slider's."""
    model, name, fields = of_model(study, str(column.index)), column_title(column, t), []
    if attempt(has_scores, model) is False:
        return []
    if place < len(OWN_THRESHOLDS) and not study[SAME_ALERTS]:
        cut = field(study, t, OWN_THRESHOLDS[place], shown=attempt(threshold_text, model))
        fields.append(cut._replace(label=t("compare.threshold_of", name=name)))
    return [*fields, direction_check(study, t, column)]


def _others_have_scores(study: Study) -> bool:
    return any(has_scores(model.study) for model in models(study, EVALUATOR)[1:])


def _choose(study: Study, t: Translator) -> list[Field]:
    if not attempt(has_scores, study):
        return []
    cleared = " ".join(
        [*(setting.name for setting in BY_PLACE), KEPT_THRESHOLDS.name, THRESHOLD_INTERVAL.name]
    )
    aim = field(study, t, CHOOSE, blank="compare.by_hand")
    # The other aims need the costs and limits of the Threshold tab.
    kept = [option for option in aim.options if option[0] in ("", "youden", "f1", aim.value)]
    aim = aim._replace(label=t("compare.choose"), options=kept, clears=cleared)
    interval = [field(study, t, THRESHOLD_INTERVAL)] if aim.value else []
    return [*combination.tick(study, t), aim, *interval]


def _fits(study: Study, t: Translator) -> Content:
    stable = threshold_intervals.of_models(study, models(study, EVALUATOR), t)
    return [combination.section(study, t), stable]


def _over_time(study: Study, t: Translator, has_controls: bool) -> Content:
    # Imported here, so that only a table with periods loads it.
    from metrics_core.tasks.binary.page.over_time import over_time

    return over_time(study, t, has_controls)


COUNTS_EVIDENCE = Evidence(
    counts_evaluator.EVALUATOR,
    roles,
    lambda study: other_tools.of_counts(study, typed_counts(study)),
    counts_evaluator.HEADLINE,
    _COLUMNS,
    [BASELINE_PREVALENCE],
)
EVIDENCE = Evidence(
    EVALUATOR,
    roles,
    other_tools.of_table,
    on_one_axis=("auc", "partial_auc_standardised", "ap", *counts_evaluator.HEADLINE, "brier"),
    table_columns=_COLUMNS,
    baseline_settings=[BASELINE_PREVALENCE],
    suits_model=lambda study, column, truth: (
        column.holds_labels_like(truth) if roles(study).predicted else column.is_numeric
    ),
    suits_baseline=lambda _, column, truth: column.is_numeric or column.holds_labels_like(truth),
    curves=_curves,
    layered_curves=list(LAYERED.values()),
    distributions=distributions,
    fits=_fits,
    fit_warnings=combination.warnings,
    fitted_fields=combination.threshold_field,
    options=more_areas.compare_fold,
    sizes=("rows", "positives"),
    size_note=table_notes.size_note,
    setting_name="evidence.threshold",
    has_setting=has_scores,
    setting_text=lambda study, t: table_notes.rule_text(study) if has_scores(study) else "",
    table_notes=lambda study: [*table_notes.about_thresholds(study), *partial.range_notes(study)],
    fit_notes=table_notes.about_the_combination,
    model_fields=_model_fields,
    shared_fields=_choose,
    switches=lambda study: (
        [SAME_ALERTS] if study[SAME_ALERTS] or _others_have_scores(study) else []
    ),
    by_place=BY_PLACE,
    over_time=_over_time,
)
