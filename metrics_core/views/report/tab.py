"""The Report tab of every calculator."""

from functools import cache, partial

from metrics_core.study import Study, settings
from metrics_core.views.components import Box, Content, Field, field, fragment
from metrics_core.views.components.fields import member_check
from metrics_core.views.page.layout import Regions, Tab
from metrics_core.views.report.methods import methods
from metrics_core.views.report.statements import statements
from metrics_core.views.report.subject import LEFT_OUT, OPTIONAL, Subject
from metrics_core.views.task import Task
from metrics_core.views.translator import LANGUAGES, Translator, translator

METHODS_LANGUAGE = settings.choice("methods_language", LANGUAGES, None)


@cache
def report_tab(task: Task) -> Tab:
    regions: Regions = {
        "report-saving": partial(_saving, task),
        "report-methods": partial(_methods, task),
    }
    return Tab(regions, {"report-fields": partial(_fields, task)})


def _fields(task: Task, study: Study, t: Translator) -> Content:
    asked = [field(study, t, statement) for statement in statements(task.statements)]
    checks = [
        member_check(study, LEFT_OUT, one.name, t(f"report.without.{one.name}")) for one in OPTIONAL
    ]
    return [Box("form", asked), Box("buttons", checks)]


def _saving(task: Task, study: Study, t: Translator) -> Content:
    has_table = Subject.of_page(task, study).has_table
    is_pasted = has_table and isinstance(study.dataset.source, str)
    return fragment("report/saving", has_table=has_table, is_pasted=is_pasted)


def _methods(task: Task, study: Study, t: Translator) -> Content:
    in_language = translator(study[METHODS_LANGUAGE] or t.language)
    names = [(language, translator(language)("language.name")) for language in LANGUAGES]
    menu = Field(
        METHODS_LANGUAGE.name,
        t("setting.methods_language.label"),
        "menu",
        in_language.language,
        names,
    )
    text = methods(Subject.of_page(task, study), in_language)
    return fragment("report/methods", menu=menu, tag=in_language("language.tag"), text=text)
