"""The controls of the Compare and Groups tabs: those in view, and those folded at the foot."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from metrics_core.inference import options
from metrics_core.inference.baselines import baseline_models
from metrics_core.inference.groups import group_names
from metrics_core.inference.models import models
from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, attempt
from metrics_core.study.bands import GROUP_BANDS
from metrics_core.study.columns import chosen_columns, table
from metrics_core.study.dates import date_columns
from metrics_core.study.facets import BASELINE_COLUMN, COMMON_ROWS, GROUP
from metrics_core.study.partitions import QUARTERS
from metrics_core.study.rows import UNIT, taken_columns
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import EVERY, TIME
from metrics_core.views.components import Box, Button, Content, Field, Remark, field, fragment
from metrics_core.views.components.fields import column_menu, member_check, menu
from metrics_core.views.evidence import groups, setup, table_columns
from metrics_core.views.evidence.columns import Candidates, can_be_banded, candidates
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import TABLE_COLUMNS, column_name
from metrics_core.views.page.layout import GROUP_PAGE, GROUP_SEARCH, PERIOD_PAGE
from metrics_core.views.result_text import column_title, metric_name
from metrics_core.views.translator import Translator

# A numeric column with more values than this is offered a cut into bands at a click.
_FEW_GROUPS = 10


def compare_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Which models, by which metric, and how their thresholds are set."""
    columns = _columns(study, evidence)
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
    judge = _metric_menu(study, evidence, t, "compare.judge_by")
    shared = evidence.shared_fields(study, t) if chosen[1:] or taken else []
    menus = [_with_id("compare", one) for one in (*judge, *shared)]
    if ticks:
        return Box("controls", [ticks, *menus])
    has_rows = bool(attempt(evidence.evaluator.rows, study))
    why = "no_rows" if not has_rows else "no_columns" if chosen else "likeliest"
    return Box("controls", [*menus, Remark(t(f"compare.alone.{why}"), "hint")])


def model_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """What each model needs of its own, and the ticks that these models have a use for."""
    columns = _columns(study, evidence)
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
    return _fold("table-columns", t("setting.table_columns.label"), content, is_open=False)


def more_metrics(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The switch for the metrics that the tables leave out, if there are any."""
    has_more = len(setup.offered(study, evidence)) > len(setup.headline(study, evidence))
    is_hidden = bool(models(study, evidence.evaluator)[1:])
    return field(study, t, setup.ALL_METRICS) if has_more or is_hidden else ""


def compare_options(study: Study, evidence: Evidence, t: Translator) -> Content:
    columns = _columns(study, evidence)
    at_fault = _at_fault(study, evidence, _read_resampling, _read_baselines)
    intervals = _interval_options(study, t, columns, at_fault, "")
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
    baselines = _fold("baseline-options", title, content, is_open) if content else ""
    return [intervals, evidence.options(study, t), baselines]


def group_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Which column and which metric. Many groups can also be ordered and searched."""
    columns = _columns(study, evidence)
    listed = [(one.reference, column_title(one, t)) for one in columns.groups] if columns else []
    if not listed and not study[GROUP] and not study[EVERY]:
        return ""
    paging = (GROUP_PAGE, GROUP_SEARCH, options.PLANNED)
    column = menu(study, t, GROUP, listed, blank="groups.none", clears=(*paging, GROUP_BANDS))
    count, more = _group_count(study, evidence), []
    if study.raw(GROUP_BANDS) or attempt(can_be_banded, study):
        more.append(field(study, t, GROUP_BANDS)._replace(style="bands"))
    if columns or study[EVERY]:
        more += _over_time(study, t)
    if count or study[EVERY]:
        more += _metric_menu(study, evidence, t, "evidence.metric")
    if count > groups.PAGE_SIZE:
        more += [field(study, t, groups.ORDER), field(study, t, GROUP_SEARCH)]
    more = [one._replace(clears=f"{GROUP_PAGE.name} {PERIOD_PAGE.name}") for one in more]
    controls: list[Content] = [column._replace(label=t("groups.by")), *more]
    if count > _FEW_GROUPS and not study.raw(GROUP_BANDS) and attempt(can_be_banded, study):
        controls.append(Button(t("problem.too_many_values_remedy"), QUARTERS, link=True))
    if columns and not study[TIME] and (dated := date_columns(table(study), taken_columns(study))):
        by_week = {TIME.name: dated[0].reference, EVERY.name: "week"}
        controls.append(
            Button(t("periods.offer", column=shorten(dated[0].name)), by_week, link=True)
        )
    return Box("controls", controls)


def _over_time(study: Study, t: Translator) -> list[Field]:
    """The menu of periods, once there is a time column."""
    return [field(study, t, EVERY, blank="periods.none")] if study[TIME] or study[EVERY] else []


def group_options(study: Study, evidence: Evidence, t: Translator) -> Content:
    if not (count := _group_count(study, evidence)) and not study[EVERY]:
        return ""
    controls = [field(study, t, options.PLANNED)]
    if 2 < count <= groups.PAGE_SIZE:
        controls.insert(0, field(study, t, groups.ORDER))
    at_fault = _at_fault(study, evidence, _read_resampling)
    is_open = attempt(lambda _: study[groups.ORDER], study) is None
    return [
        _fold("group-options", t("groups.options"), Box("controls", controls), is_open)
        if count
        else "",
        _interval_options(study, t, _columns(study, evidence), at_fault, "group"),
    ]


def _interval_options(
    study: Study, t: Translator, columns: Candidates | None, at_fault: str | None, tab: str
) -> Content:
    """The fold for the intervals. `tab` sets the ids of a second such fold apart."""
    fields = [field(study, t, setting) for setting in options.OF_INTERVALS]
    if columns:
        unit = column_menu(study, t, UNIT, blank="field.not_used")
        fields += [_with_id("compare", unit), field(study, t, options.BLOCK)]
    if tab:
        fields = [_with_id(tab, one) for one in fields]
    named = {"unit": UNIT, "block": options.BLOCK}
    hint = t("compare.resampling_hint" if columns else "compare.matrix_hint", **named)
    return _fold(
        f"{tab}-interval-options".lstrip("-"),
        t("compare.interval_options"),
        [Box("form", fields), Remark(hint, "hint")],
        at_fault in [one.name for one in fields],
    )


def _fold(hook: str, title: str, content: Content, is_open: bool) -> Content:
    return fragment("evidence/fold", hook=hook, title=title, content=content, is_open=is_open)


def _at_fault(
    study: Study, evidence: Evidence, *shown: Callable[[Study, Evidence], object]
) -> str | None:
    """The setting for which the tab's results are refused, if any. They are cached."""
    try:
        for compute in shown:
            compute(study, evidence)
    except Refusal as refusal:
        return refusal.setting
    return None


def _read_resampling(study: Study, evidence: Evidence) -> None:
    """Meets what the intervals would be refused for, without reading the slider."""
    for setting in (*options.OF_INTERVALS, options.BLOCK):
        setting.read(study.raw(setting))
    for group in evidence.evaluator.metric_groups(study):
        group.plan(study)


def _read_baselines(study: Study, evidence: Evidence) -> None:
    for setting in evidence.baseline_settings:
        setting.read(study.raw(setting))
    for model, baseline in baseline_models(study, evidence.evaluator):
        # Only a column has a threshold of its own to mistype.
        is_column = baseline.source == "column"
        (evidence.evaluator.describe if is_column else evidence.evaluator.rows)(model.study)


def _columns(study: Study, evidence: Evidence) -> Candidates | None:
    return attempt(partial(candidates, evidence=evidence), study)


def _baseline_columns(study: Study) -> Sequence[Column]:
    return attempt(partial(chosen_columns, setting=BASELINE_COLUMN), study) or ()


def _group_count(study: Study, evidence: Evidence) -> int:
    return attempt(lambda _: len(group_names(study, evidence.evaluator)[0]), study) or 0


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


def _with_id(tab: str, control: Field) -> Field:
    """Sets the control apart from another for the same setting elsewhere on the page."""
    return control._replace(id=f"{tab}-{control.name}")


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


def _metric_menu(study: Study, evidence: Evidence, t: Translator, label: str) -> list[Field]:
    metrics = attempt(partial(setup.main_metrics, evidence=evidence), study)
    if not metrics:
        return []
    listed = [(key, metric_name(metric, t)) for key, metric in metrics.items()]
    shown = setup.shown_key(study, evidence)
    return [Field(setup.SHOWN_METRIC.name, t(label), "menu", shown, listed)]
