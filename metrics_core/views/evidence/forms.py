"""The controls of the Compare and Groups tabs, and the columns that they offer."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from metrics_core.inference import options
from metrics_core.reading import Column
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import PREDICTED, SCORE, chosen_column, chosen_columns, table
from metrics_core.study.facets import BASELINE_COLUMN, GROUP
from metrics_core.study.rows import COUNT, ID, UNIT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLIT
from metrics_core.views.components import Box, Content, Field, Remark, field, fragment
from metrics_core.views.components.fields import column_menu, column_title, member_check, menu
from metrics_core.views.evidence import groups, setup
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

# A tick for each column of a very wide table would be of no use.
_MOST_COLUMNS = 200


class Candidates(NamedTuple):
    """The columns on offer for each role. `setting` lists the models that are `chosen`."""

    setting: Setting[tuple[str, ...]]
    chosen: Sequence[Column]
    models: Sequence[Column]
    baselines: Sequence[Column]
    groups: Sequence[Column]


@derived
def candidates(study: Study, evidence: Evidence) -> Candidates | None:
    """The columns on offer, or None where only a matrix is known."""
    if evidence.evaluator.rows(study) is None:
        return None
    read = table(study)
    roles = evidence.roles(study)
    chosen = evidence.evaluator.model_columns(study)
    used = {roles.label, *chosen[:1], *roles.probabilities}
    others = [column for column in read.columns if column not in used and not column.is_index]
    reserved = {chosen_column(study, role) for role in (WEIGHT, COUNT, UNIT, ID, SPLIT, GROUP)}
    reserved.update(evidence.reserved(study))
    truth = Profile(read, roles.label)
    free = [Profile(read, column) for column in others[:_MOST_COLUMNS] if column not in reserved]
    suitable = [one.column for one in free if evidence.suits_model(study, one, truth)]
    return Candidates(
        SCORE if roles.scores else PREDICTED,
        chosen,
        [column for column in others if column in suitable or column in chosen],
        [one.column for one in free if evidence.suits_baseline(study, one, truth)],
        [column for column in others if column not in chosen],
    )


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
        resampling += [_with_own_id(column_menu(study, t, UNIT, blank="field.not_used"))]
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
        menus=list(map(_with_own_id, menus)),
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
    if attempt(lambda _: groups.are_many(study, evidence), study):
        more.append(field(study, t, groups.SEARCH))
    controls += [one._replace(clears=groups.PAGE.name) for one in more]
    return [Box("form", controls), field(study, t, options.PLANNED)]


def _with_own_id(control: Field) -> Field:
    """Sets the control apart from another for the same setting elsewhere on the page."""
    return control._replace(id=f"compare-{control.name}")


def _model_fields(
    study: Study, evidence: Evidence, t: Translator, chosen: Sequence[Column]
) -> list[Box]:
    """The fields of each model after the first, and of each baseline column."""
    if not chosen:
        return []
    _, *others = dict.fromkeys([*chosen, *chosen_columns(study, BASELINE_COLUMN)])
    return [Box("", evidence.model_fields(study, t, one, i)) for i, one in enumerate(others)]


def _metric_menu(study: Study, evidence: Evidence, t: Translator, label: str) -> list[Field]:
    metrics = attempt(partial(setup.offered, evidence=evidence), study)
    if not metrics:
        return []
    listed = [(key, metric_name(metric, t)) for key, metric in metrics.items()]
    shown = setup.shown_key(study, evidence)
    return [Field(setup.SHOWN_METRIC.name, t(label), "menu", shown, listed)]
