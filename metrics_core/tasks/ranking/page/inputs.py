"""The ranking page's menus for the table."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, LOWER_IS_POSITIVE, SCORE
from metrics_core.study.rows import ID
from metrics_core.study.split import SPLIT
from metrics_core.tasks.ranking import columns
from metrics_core.tasks.ranking.columns import ONE_LIST, QUERY, TOTAL_RELEVANT
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample
from metrics_core.views.components import field
from metrics_core.views.components.fields import column_menu, column_title, member_check
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    found, query = attempt(columns.roles, study), attempt(columns.query_column, study)
    label, score = (found.label, found.scores[0]) if found else (None, None)
    menus = [
        column_menu(study, t, LABEL, label)._replace(label=t("ranking.grade")),
        column_menu(study, t, SCORE, score),
        column_menu(study, t, QUERY, query, blank="field.not_used", clears=(ONE_LIST,)),
        *optional_columns(study, t, TOTAL_RELEVANT, ID),
        field(study, t, RELEVANT_FROM),
    ]
    if score:
        text = t("ranking.lower_first", column=column_title(score, t))
        menus.append(member_check(study, LOWER_IS_POSITIVE, score.reference, text))
    more = optional_columns(study, t, SPLIT)
    if query or study[ONE_LIST]:
        more.append(field(study, t, ONE_LIST)._replace(clears=QUERY.name))
    used = {label: LABEL.name, score: SCORE.name, query: QUERY.name}
    if totals := attempt(columns.totals, study):
        used[totals.column] = TOTAL_RELEVANT.name
    rows = attempt(sample, study)
    roles = {column: role for column, role in used.items() if column}
    return Reading(menus, more, roles, rows.rows.tally if rows else None)
