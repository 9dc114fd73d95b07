"""The Report tab of every calculator."""

from collections.abc import Callable
from functools import cache, partial

from metrics_core.inference.intervals import linearises
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.plans import main_plan
from metrics_core.study import Study, settings
from metrics_core.views.components import Box, Button, Content, Field, Remark, field, fragment
from metrics_core.views.components.fields import member_check
from metrics_core.views.page.layout import PAUSED, Regions, Tab
from metrics_core.views.report.methods import methods
from metrics_core.views.report.results import results
from metrics_core.views.report.statements import statements
from metrics_core.views.report.subject import LEFT_OUT, OPTIONAL, Subject
from metrics_core.views.task import Task
from metrics_core.views.translator import LANGUAGES, Translator, translator

METHODS_LANGUAGE = settings.choice("methods_language", LANGUAGES, None)

# With more lines than this, the report's bootstrap takes a minute or more.
_QUICK_LINES = 10_000


@cache
def report_tab(task: Task) -> Tab:
    regions: Regions = {
        "report-saving": partial(_saving, task),
        "report-methods": partial(_methods, task),
        "report-results": partial(_results, task),
    }
    inputs = {"report-fields": partial(_fields, task), "report-options": partial(_options, task)}
    return Tab(regions, inputs)


def _fields(task: Task, study: Study, t: Translator) -> Content:
    return Box("form", [field(study, t, statement) for statement in statements(task.statements)])


def _options(task: Task, study: Study, t: Translator) -> Content:
    checks = [
        member_check(study, LEFT_OUT, one.name, t(f"report.without.{one.name}")) for one in OPTIONAL
    ]
    has_table = Subject.of_page(task, study).has_table
    return fragment(
        "report/options", checks=checks, is_open=bool(study[LEFT_OUT]), has_table=has_table
    )


def _saving(task: Task, study: Study, t: Translator) -> Content:
    subject = Subject.of_page(task, study)
    is_pasted = subject.has_table and isinstance(study.dataset.source, str)
    rows, if_slow = subject.task.evaluator().rows(study), []
    is_long = rows and len(rows.indexes) > _QUICK_LINES and subject.study[INTERVALS]
    if is_long and not linearises(study, main_plan(study, subject.task.evaluator())):
        without = {LEFT_OUT.name: [*study[LEFT_OUT], INTERVALS.name]}
        if_slow = [Remark(t("report.slow"), "hint"), Button(t("report.quicker"), without)]
    return fragment("report/saving", is_pasted=is_pasted, if_slow=Box("buttons if-slow", if_slow))


def _methods(task: Task, study: Study, t: Translator) -> Content:
    in_language = t.in_language(study[METHODS_LANGUAGE] or t.language)
    names = [(language, translator(language)("language.name")) for language in LANGUAGES]
    label = t("setting.methods_language.label")
    menu = Field(METHODS_LANGUAGE.name, label, "menu", in_language.language, names)
    return _paragraph("methods", methods, task, study, t, menu)


def _results(task: Task, study: Study, t: Translator) -> Content:
    return _paragraph("results", results, task, study, t)


def _paragraph(
    name: str,
    write: Callable[[Subject, Translator], str],
    task: Task,
    study: Study,
    t: Translator,
    menu: Content = "",
) -> Content:
    """A paragraph to copy. It is withheld while any of its numbers is being computed."""
    in_language = t.in_language(study[METHODS_LANGUAGE] or t.language)
    subject, dataset = Subject.of_page(task, study), study.dataset
    if dataset.deferred is None:
        text = write(subject, in_language)
    else:
        with dataset.deferring() as awaited:
            text = write(subject, in_language)
        dataset.deferred += awaited
        text = "" if awaited else text
    waiting = t("report.paragraph_stopped" if study[PAUSED] else "report.paragraph_pending")
    about = {"menu": menu, "tag": in_language("language.tag"), "text": text, "waiting": waiting}
    return fragment("report/paragraph", name=name, **about)
