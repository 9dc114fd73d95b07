"""The controls of the Compare and Groups tabs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from metrics_core import tasks
from metrics_core.inference import options
from metrics_core.inference.evaluator import adapter
from metrics_core.reading import Column
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import LOWER_IS_POSITIVE, chosen_columns
from metrics_core.study.facets import BASELINE_COLUMN, GROUP, of_model
from metrics_core.study.rows import UNIT
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary.model_thresholds import OWN_THRESHOLDS
from metrics_core.tasks.binary.threshold import CHOOSE, THRESHOLD, has_scores
from metrics_core.views.components.fields import (
    Field,
    column_menu,
    column_title,
    field,
    member_check,
    menu,
)
from metrics_core.views.evidence import columns, groups, scope
from metrics_core.views.evidence.models import threshold_text
from metrics_core.views.formats.result_text import metric_name
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_OF_RESAMPLING: tuple[Setting[Any], ...] = (options.LEVEL, options.RESAMPLES, options.SEED)
_OF_BASELINES: tuple[Setting[Any], ...] = (
    options.BASELINE_PREVALENCE,
    options.BASELINE_CLASS,
    *options.OF_FORECASTS,
)


@derived
def compare_fields(study: Study, task: str, t: Translator) -> str:
    found = attempt(partial(columns.candidates, task=task), study)
    models = found.models if found else ()
    declared: Sequence[Setting[Any]] = tasks.task(task).settings
    resampling = [field(study, t, setting) for setting in _OF_RESAMPLING]
    baselines = [field(study, t, setting) for setting in _OF_BASELINES if setting in declared]
    ticks, references = [], []
    if found:
        resampling += [column_menu(study, t, UNIT, blank="field.not_used")]
        resampling += [field(study, t, options.BLOCK)]
        # Thresholds go by a model's place, which a tick can change.
        tick = partial(_tick, study, t, clears=OWN_THRESHOLDS if task == "binary" else ())
        taken = attempt(partial(chosen_columns, setting=BASELINE_COLUMN), study) or ()
        ticks = [tick(found.setting, one) for one in found.rivals if one not in taken]
        references = [tick(BASELINE_COLUMN, one) for one in found.baselines if one not in models]
    has_rows = bool(attempt(adapter(task).rows, study))
    return fragment(
        "evidence/compare_fields",
        t,
        first=models and models[0].reference,
        first_name=models and column_title(models[0], t),
        ticks=ticks if models else [],
        why_alone="no_rows" if not has_rows else "no_columns" if models else "likeliest",
        own=list(attempt(lambda _: list(_own_fields(study, task, t, models)), study) or ()),
        verdict=_metric_menu(study, task, t, "compare.judge_by"),
        choose=_choose(study, t) if task == "binary" and attempt(has_scores, study) else None,
        everything=field(study, t, scope.ALL_METRICS),
        on_cards=field(study, t, options.INTERVALS)._replace(label=t("compare.on_cards")),
        resampling=resampling,
        baselines=baselines,
        references=references,
    )


@derived
def group_fields(study: Study, task: str, t: Translator) -> str:
    found = attempt(partial(columns.candidates, task=task), study)
    if found is None and not study[GROUP]:
        return fragment("evidence/group_fields", t, controls=[], planned=None, hint="no_rows")
    listed = [(one.reference, column_title(one, t)) for one in found.groups] if found else []
    paging = (groups.PAGE, groups.SEARCH, options.PLANNED)
    controls = [menu(study, t, GROUP, listed, blank="groups.none", clears=paging)]
    if not study[GROUP]:
        hint = "choose" if listed else "no_columns"
        return fragment("evidence/group_fields", t, controls=controls, planned=None, hint=hint)
    more = [_metric_menu(study, task, t, "evidence.metric"), field(study, t, groups.ORDER)]
    if (attempt(lambda _: groups.work(study, task).size, study) or 0) > groups.PAGE_SIZE:
        more.append(field(study, t, groups.SEARCH))
    controls += [one._replace(clears=groups.PAGE.name) for one in more if one]
    planned = field(study, t, options.PLANNED)
    return fragment("evidence/group_fields", t, controls=controls, planned=planned, hint="")


def _tick(
    study: Study,
    t: Translator,
    setting: Setting[tuple[str, ...]],
    column: Column,
    clears: Sequence[Setting[Any]] = (),
) -> Field:
    return member_check(study, setting, column.reference, column_title(column, t), clears)


def _own_fields(
    study: Study, task: str, t: Translator, models: Sequence[Column]
) -> Iterator[list[Field]]:
    """Each model's threshold and direction. The first one's threshold is the slider's."""
    if task not in ("binary", "ranking") or not models:
        return
    others = [
        *models[1:],
        *(one for one in chosen_columns(study, BASELINE_COLUMN) if one not in models),
    ]
    for place, column in enumerate(others):
        model, name, own = of_model(study, str(column.index)), column_title(column, t), []
        if task == "binary" and attempt(has_scores, model) is False:
            continue
        if task == "binary" and place < len(OWN_THRESHOLDS):
            shown = attempt(threshold_text, model)
            cut = field(study, t, OWN_THRESHOLDS[place], shown=shown)
            own.append(cut._replace(label=t("compare.threshold_of", name=name)))
        key = "setting.lower_is_positive.column" if task == "binary" else "ranking.lower_first"
        own.append(member_check(study, LOWER_IS_POSITIVE, column.reference, t(key, column=name)))
        yield own


def _choose(study: Study, t: Translator) -> Field:
    cleared = " ".join(setting.name for setting in (THRESHOLD, *OWN_THRESHOLDS))
    found = field(study, t, CHOOSE, blank="compare.by_hand")
    # The other aims need the costs and limits of the Threshold tab.
    kept = [option for option in found.options if option[0] in ("", "youden", "f1", found.value)]
    return found._replace(label=t("compare.choose"), options=kept, clears=cleared)


def _metric_menu(study: Study, task: str, t: Translator, label: str) -> Field | None:
    offered = attempt(partial(scope.offered, task=task), study)
    if not offered:
        return None
    listed = [(key, metric_name(metric, t)) for key, metric in offered.items()]
    return Field(scope.SHOWN_METRIC.name, t(label), "menu", scope.shown_key(study, task), listed)
