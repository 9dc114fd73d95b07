"""The controls of the Groups tab: those in view, and those folded at the foot."""

from metrics_core.inference import options
from metrics_core.inference.groups import group_names
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, attempt
from metrics_core.study.bands import GROUP_BANDS
from metrics_core.study.columns import table
from metrics_core.study.dates import date_columns
from metrics_core.study.facets import GROUP
from metrics_core.study.partitions import QUARTERS
from metrics_core.study.rows import taken_columns
from metrics_core.study.time_options import EVERY, TIME
from metrics_core.views.components import Box, Button, Content, Field, field
from metrics_core.views.components.fields import menu
from metrics_core.views.evidence import groups
from metrics_core.views.evidence.candidates import can_be_banded
from metrics_core.views.evidence.cells import fold
from metrics_core.views.evidence.forms import (
    interval_options,
    metric_menu,
    offered_columns,
    read_resampling,
    setting_at_fault,
)
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.page.layout import GROUP_PAGE, GROUP_SEARCH, PERIOD_PAGE
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

# A numeric column with more values than this is offered a cut into bands at a click.
_FEW_GROUPS = 10


def group_fields(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Which column and which metric. Many groups can also be ordered and searched."""
    columns = offered_columns(study, evidence)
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
        more += metric_menu(study, evidence, t, "evidence.metric")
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


def group_options(study: Study, evidence: Evidence, t: Translator) -> Content:
    if not (count := _group_count(study, evidence)) and not study[EVERY]:
        return ""
    controls = [field(study, t, options.PLANNED)]
    if 2 < count <= groups.PAGE_SIZE:
        controls.insert(0, field(study, t, groups.ORDER))
    at_fault = setting_at_fault(study, evidence, read_resampling)
    is_open = attempt(lambda _: study[groups.ORDER], study) is None
    return [
        fold("group-options", t("groups.options"), Box("controls", controls), is_open)
        if count
        else "",
        interval_options(study, t, offered_columns(study, evidence), at_fault, "group"),
    ]


def _over_time(study: Study, t: Translator) -> list[Field]:
    """The menu of periods, once there is a time column."""
    return [field(study, t, EVERY, blank="periods.none")] if study[TIME] or study[EVERY] else []


def _group_count(study: Study, evidence: Evidence) -> int:
    return attempt(lambda _: len(group_names(study, evidence.evaluator)[0]), study) or 0
