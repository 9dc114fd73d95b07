"""What the ranking calculator adds to the Columns view: which end of a score ranks first."""

from typing import Any

from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.columns import SCORE
from metrics_core.study.settings import Setting
from metrics_core.tasks.ranking.columns import (
    HIGHER_IS_POSITIVE,
    ONE_LIST,
    QUERY,
    ranks_lowest_first,
)
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components import Content, Field, field
from metrics_core.views.page.columns.switches import direction, switch
from metrics_core.views.page.reading import ColumnSetup
from metrics_core.views.translator import Translator


def _under(study: Study, t: Translator, column: Column, role: Setting[Any]) -> Content:
    if role is not SCORE:
        return ""
    is_lower = bool(attempt(lambda study: ranks_lowest_first(study, column), study))
    buttons = direction(t, column, {}, is_lower=is_lower, higher=HIGHER_IS_POSITIVE)
    return switch(t("columns.first_side"), buttons)


def _options(study: Study, t: Translator) -> list[Field]:
    return [field(study, t, ONE_LIST)._replace(clears=QUERY.name)]


SETUP = ColumnSetup(sample, _under, _options, clears={QUERY: (ONE_LIST,)})
