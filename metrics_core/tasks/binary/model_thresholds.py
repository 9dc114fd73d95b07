"""The threshold that was given for a model other than the first."""

from metrics_core.metrics.probability.forecasts import are_probabilities
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.reading import Column
from metrics_core.study import Study, facets
from metrics_core.study.columns import chosen_columns
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary.combination.model import fitted_models
from metrics_core.tasks.binary.options import COMBINE, OWN_THRESHOLDS, THRESHOLD, THRESHOLDS
from metrics_core.tasks.binary.sample import all_roles, has_scores, lower_is_positive, sweep


def own_setting(study: Study) -> Setting[float | None] | None:
    """The field for this study's model, if there is one."""
    place = _place(study)
    return (THRESHOLD, *OWN_THRESHOLDS)[place] if place <= len(OWN_THRESHOLDS) else None


def given_threshold(study: Study) -> float | None:
    """This model's own threshold, or the only one given if its scores are on the same scale."""
    given, field, place = study[THRESHOLDS], own_setting(study), _place(study)
    if field is not None and study[field] is not None:
        return study[field]
    if len(given) == 1:
        return given[0] if _on_one_scale(study, facets.of_model(study, facets.FIRST)) else None
    return given[place] if place < len(given) else None


def scored_models(study: Study) -> list[Study]:
    """Every model that can be given a threshold, in the order that they are given in."""
    return [*column_models(study), *(facets.of_model(study, name) for name in fitted_models(study))]


def column_models(study: Study) -> list[Study]:
    others = [facets.of_model(study, str(column.index)) for column in scored_columns(study)[1:]]
    return [study, *others]


def threshold_notes(study: Study) -> list[Message]:
    """A note if the only threshold given does not apply to this model."""
    if not _place(study) or len(study[THRESHOLDS]) != 1 or not has_scores(study):
        return []
    if study[facets.MEMBER] is not None or given_threshold(facets.on_all_rows(study)) is not None:
        return []
    return [Message("note.threshold_not_shared", rule=Rule.COMPARISONS)]


def check_count(study: Study) -> None:
    given, models = len(study[THRESHOLDS]), len(scored_columns(study)) + study[COMBINE]
    if given > models:
        message = Message("problem.surplus_thresholds", given=given, count=models)
        raise Refusal(message, setting=THRESHOLD.name)


def scored_columns(study: Study) -> list[Column]:
    """The models' columns and then the baselines', in the order of their thresholds."""
    roles = all_roles(study)
    every = (*roles.scores, *roles.predicted, *chosen_columns(study, facets.BASELINE_COLUMN))
    return list(dict.fromkeys(every))


def _place(study: Study) -> int:
    """The combined model comes last, so that asking for it moves no other's threshold."""
    if facets.is_combined(study):
        return len(scored_columns(study))
    column = facets.model_column(study)
    return 0 if column is None else scored_columns(study).index(column)


def _on_one_scale(study: Study, first: Study) -> bool:
    if not has_scores(first):
        return True
    if lower_is_positive(study) != lower_is_positive(first):
        return False
    sweeps = sweep(study), sweep(first)
    lows, highs = zip(*(one.score_range for one in sweeps), strict=True)
    overlap = max(lows) <= min(highs) and not facets.is_combined(study)
    return all(map(are_probabilities, sweeps)) or overlap
