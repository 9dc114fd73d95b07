"""The controls of the Compare tab: those in view, and those folded at the foot."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from metrics_core.inference import options
from metrics_core.inference.baselines import baseline_models
from metrics_core.inference.models import models
from metrics_core.problems import Remedy
from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.columns import LOWER_IS_POSITIVE, chosen_columns
from metrics_core.study.facets import BASELINE_COLUMN, COMMON_ROWS
from metrics_core.study.settings import Setting
from metrics_core.views.components import Box, Content, Field, Remark, field, fragment
from metrics_core.views.components.fields import member_check
from metrics_core.views.evidence import setup, table_columns
from metrics_core.views.evidence.cells import fold
from metrics_core.views.evidence.forms import (
    interval_options,
    metric_menu,
    offered_columns,
    read_resampling,
    setting_at_fault,
    with_id,
)
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import TABLE_COLUMNS, column_name
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator


def compare_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Which models, by which metric, and how their thresholds are set."""
    columns = offered_columns(study, evidence)
    chosen, taken = columns.chosen if columns else (), _baseline_columns(study)
    ticks: Content = ""
    if columns and chosen and (others := [one for one in columns.models if one not in taken]):
        checks = _ticks(study, evidence, t, columns.setting, others)
        ticks = fragment(
            "evidence/ticks",
            style="models",
            legend=t("compare.with", name=_title(study, evidence, t, chosen[0])),
            ticks=[one._replace(first=chosen[0].reference) for one in checks],
        )
    judge = metric_menu(study, evidence, t, "compare.judge_by")
    shared = evidence.shared_fields(study, t) if chosen[1:] or taken else []
    menus = [with_id("compare", one) for one in (*judge, *shared)]
    if ticks:
        return Box("controls", [ticks, *menus])
    has_rows = bool(attempt(evidence.evaluator.rows, study))
    why = "no_rows" if not has_rows else "no_columns" if chosen else "likeliest"
    return Box("controls", [*menus, Remark(t(f"compare.alone.{why}"), "hint")])


def model_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """What each model needs of its own, and the ticks that these models have a use for."""
    columns = offered_columns(study, evidence)
    chosen = columns.chosen if columns else ()
    if not chosen[1:]:
        return ""
    every = attempt(partial(models, evaluator=evidence.evaluator), study) or ()
    used = [attempt(evidence.evaluator.rows, model.study) for model in every]
    switches = [*(attempt(evidence.switches, study) or ())]
    if study[COMMON_ROWS] or any(
        one and used[0] and one.indexes != used[0].indexes for one in used
    ):
        switches.insert(0, COMMON_ROWS)
    if study[options.ALL_PAIRS] or len(every) > 2:
        switches.insert(0, options.ALL_PAIRS)
    own = _model_fields(study, evidence, t, chosen, chosen[1:])
    own += filter(None, [evidence.fitted_fields(study, t)])
    return [_side_by_side(own), Box("controls", [field(study, t, one) for one in switches])]


def column_picker(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The fold in which the user picks the columns of the table of models."""
    if not (keys := attempt(partial(table_columns.on_offer, evidence=evidence), study)):
        return ""
    picked, main = table_columns.picked(study, evidence), setup.shown_key(study, evidence)
    # Columns that these data cannot fill stay chosen, for when another model is ticked.
    defaults = study[TABLE_COLUMNS] or evidence.table_columns
    ticks = [
        member_check(study, TABLE_COLUMNS, key, column_name(study, evidence, key, t))._replace(
            checked=key in picked, defaults=defaults
        )
        for key in keys
        if key != main
    ]
    content = [
        fragment("evidence/ticks", style="picker", legend=t("model_table.show"), ticks=ticks),
        Box("controls", field(study, t, table_columns.TABLE_INTERVALS)),
    ]
    return fold("table-columns", t("setting.table_columns.label"), content)


def more_metrics(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The switch for the metrics that the tables leave out, if there are any."""
    has_more = len(setup.offered(study, evidence)) > len(setup.headline(study, evidence))
    is_hidden = bool(models(study, evidence.evaluator)[1:])
    return field(study, t, setup.ALL_METRICS) if has_more or is_hidden else ""


def compare_options(study: Study, evidence: Evidence, t: Translator) -> Content:
    columns = offered_columns(study, evidence)
    at_fault = setting_at_fault(study, evidence, read_resampling, _read_baselines)
    intervals = interval_options(study, t, columns, at_fault, "")
    constants = [field(study, t, setting) for setting in evidence.baseline_settings]
    content: list[Content] = []
    if constants:
        content += [Box("form", constants), Remark(t("compare.baselines_hint"), "hint")]
    chosen = columns.chosen if columns else ()
    if columns and (offered := [one for one in columns.baselines if one not in chosen]):
        ticks = _ticks(study, evidence, t, BASELINE_COLUMN, offered)
        legend = t("compare.reference")
        content.append(fragment("evidence/ticks", style="", legend=legend, ticks=ticks))
    taken = [one for one in _baseline_columns(study) if one not in chosen]
    own = _model_fields(study, evidence, t, chosen, taken)
    content += [_side_by_side(own)] if own else []
    is_open = at_fault in (BASELINE_COLUMN.name, *(one.name for one in chain(constants, *own)))
    title = t("compare.baseline_options")
    baselines = fold("baseline-options", title, content, is_open) if content else ""
    return [intervals, evidence.options(study, t), baselines]


def to_reverse(study: Study, evidence: Evidence, t: Translator, place: int) -> Remedy | None:
    """The setting that makes low scores positive for the model in this place after the first.

    It is None if the model has no such checkbox, or if that is ticked already.
    """
    for column in evidence.evaluator.model_columns(study)[1:][place : place + 1]:
        for one in evidence.model_fields(study, t, column, place):
            if one.name == LOWER_IS_POSITIVE.name and not one.checked:
                return {one.name: (*study[LOWER_IS_POSITIVE], one.value)}
    return None


def _read_baselines(study: Study, evidence: Evidence) -> None:
    for setting in evidence.baseline_settings:
        setting.read(study.raw(setting))
    for model, baseline in baseline_models(study, evidence.evaluator):
        # Only a column has a threshold of its own to mistype.
        is_column = baseline.source == "column"
        (evidence.evaluator.describe if is_column else evidence.evaluator.rows)(model.study)


def _baseline_columns(study: Study) -> Sequence[Column]:
    return attempt(partial(chosen_columns, setting=BASELINE_COLUMN), study) or ()


def _ticks(
    study: Study,
    evidence: Evidence,
    t: Translator,
    setting: Setting[tuple[str, ...]],
    columns: Sequence[Column],
) -> list[Field]:
    return [
        member_check(
            study, setting, one.reference, _title(study, evidence, t, one), evidence.by_place
        )
        for one in columns
    ]


def _title(study: Study, evidence: Evidence, t: Translator, column: Column) -> str:
    return evidence.evaluator.model_name(study, column) or column_title(column, t)


def _model_fields(
    study: Study,
    evidence: Evidence,
    t: Translator,
    chosen: Sequence[Column],
    wanted: Sequence[Column],
) -> list[list[Field]]:
    """The fields of each `wanted` column, which is a model after the first or a baseline."""
    if not chosen:
        return []
    _, *others = dict.fromkeys([*chosen, *_baseline_columns(study)])

    def fields(_: Study) -> list[list[Field]]:
        places = ((place, one) for place, one in enumerate(others) if one in wanted)
        return [evidence.model_fields(study, t, one, place) for place, one in places]

    return list(filter(None, attempt(fields, study) or ()))


def _side_by_side(fields: Sequence[Sequence[Field]]) -> Box:
    return Box("controls", [Box("controls", of_one) for of_one in fields])
