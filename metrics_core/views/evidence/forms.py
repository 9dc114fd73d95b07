"""The controls of the Compare and Groups tabs."""

from collections.abc import Sequence
from functools import partial

from metrics_core.inference import options
from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.columns import chosen_columns
from metrics_core.study.facets import BASELINE_COLUMN, GROUP
from metrics_core.study.rows import UNIT
from metrics_core.study.settings import Setting
from metrics_core.views.components import Box, Content, Field, Remark, field, fragment
from metrics_core.views.components.fields import column_menu, column_title, member_check, menu
from metrics_core.views.evidence import groups, setup
from metrics_core.views.evidence.columns import candidates
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator


def compare_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    columns = attempt(partial(candidates, evidence=evidence), study)
    chosen = columns.chosen if columns else ()
    resampling = [field(study, t, setting) for setting in options.OF_RESAMPLING]
    ticks, references = [], []

    def tick(setting: Setting[tuple[str, ...]], column: Column) -> Field:
        return member_check(
            study, setting, column.reference, column_title(column, t), evidence.by_place
        )

    if columns:
        resampling += [_second(column_menu(study, t, UNIT, blank="field.not_used"))]
        resampling += [field(study, t, options.BLOCK)]
        taken = attempt(partial(chosen_columns, setting=BASELINE_COLUMN), study) or ()
        ticks = [tick(columns.setting, one) for one in columns.models if one not in taken]
        references = [tick(BASELINE_COLUMN, one) for one in columns.baselines if one not in chosen]
    has_rows = bool(attempt(evidence.evaluator.rows, study))
    menus = [
        *_metric_menu(study, evidence, t, "compare.judge_by"),
        *evidence.shared_fields(study, t),
    ]
    return fragment(
        "evidence/compare_fields",
        first_name=chosen and column_title(chosen[0], t),
        ticks=chosen and [one._replace(first=chosen[0].reference) for one in ticks],
        why_alone="no_rows" if not has_rows else "no_columns" if chosen else "likeliest",
        menus=list(map(_second, menus)),
        own=attempt(lambda _: _model_fields(study, evidence, t, chosen), study) or (),
        everything=field(study, t, setup.ALL_METRICS),
        on_cards=field(study, t, options.INTERVALS)._replace(label=t("compare.on_cards")),
        resampling=resampling,
        baselines=[field(study, t, setting) for setting in evidence.baseline_settings],
        references=references,
    )


def group_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    columns = attempt(partial(candidates, evidence=evidence), study)
    if columns is None and not study[GROUP]:
        return Remark(t("groups.hint.no_rows"), "hint")
    listed = [(one.reference, column_title(one, t)) for one in columns.groups] if columns else []
    paging = (groups.PAGE, groups.SEARCH, options.PLANNED)
    controls = [menu(study, t, GROUP, listed, blank="groups.none", clears=paging)]
    if not study[GROUP]:
        hint = t("groups.hint.choose" if listed else "groups.hint.no_columns")
        return [Box("form", controls), Remark(hint, "hint")]
    more = [*_metric_menu(study, evidence, t, "evidence.metric"), field(study, t, groups.ORDER)]
    if attempt(lambda _: groups.are_many(study, evidence.evaluator), study):
        more.append(field(study, t, groups.SEARCH))
    controls += [one._replace(clears=groups.PAGE.name) for one in more]
    return [Box("form", controls), field(study, t, options.PLANNED)]


def _second(control: Field) -> Field:
    """For a setting that may have a menu elsewhere on the page too."""
    return control._replace(id=f"compare-{control.name}")


def _model_fields(
    study: Study, evidence: Evidence, t: Translator, chosen: Sequence[Column]
) -> list[Box]:
    """The fields of each model after the first, and of each baseline column."""
    columns = (
        list(dict.fromkeys([*chosen, *chosen_columns(study, BASELINE_COLUMN)])) if chosen else []
    )
    return [
        Box("", evidence.model_fields(study, t, one, place))
        for place, one in enumerate(columns[1:])
    ]


def _metric_menu(study: Study, evidence: Evidence, t: Translator, label: str) -> list[Field]:
    metrics = attempt(partial(setup.offered, evaluator=evidence.evaluator), study)
    if not metrics:
        return []
    listed = [(key, metric_name(metric, t)) for key, metric in metrics.items()]
    return [
        Field(
            setup.SHOWN_METRIC.name,
            t(label),
            "menu",
            setup.shown_key(study, evidence.evaluator),
            listed,
        )
    ]
