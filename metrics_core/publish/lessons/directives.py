"""What each `::: name arguments` line places in a page."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from metrics_core.demos import DEMO_PATH, DEMOS
from metrics_core.formula import Result
from metrics_core.inference.summary import Summary
from metrics_core.practice.address import PRACTICE_PATH
from metrics_core.practice.forms import forms_html
from metrics_core.practice.requests import page_words
from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.charts import lesson_chart
from metrics_core.publish.lessons.course import Course, Page
from metrics_core.publish.lessons.data import Data, before_options
from metrics_core.publish.lessons.formulas import formula_table, metrics_named
from metrics_core.publish.lessons.inline_values import find_result
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.publish.lessons.problem_sets import placed_address
from metrics_core.study import Dataset, Study
from metrics_core.study.columns import table
from metrics_core.tasks import TASKS
from metrics_core.views.components import Box, Card, Cards, Content, Remark, Table, cells, note_list
from metrics_core.views.formats.evidence_text import interval_text
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.translator import Translator

_NAME = re.compile(r"\w[\w-]*")
_ROWS_SHOWN = 25


@dataclass
class Scope:
    """The page being written, and the data that it has named so far."""

    course: Course
    page: Page
    t: Translator
    data: dict[str, Data] = field(default_factory=dict)
    problem_sets: int = 0

    def named(self, name: str, options: Sequence[str]) -> Data:
        if name not in self.data:
            raise unknown("data", name, self.data)
        return self.data[name].with_options(options)

    def html(self, template: str, /, **context: object) -> Markup:
        return HtmlPrinter(self.t, "lesson").template(f"content/{template}.html", **context)

    def printed(self, content: Content) -> Markup:
        return HtmlPrinter(self.t, "lesson").html(content)


def place(scope: Scope, name: str, arguments: Sequence[str]) -> str:
    directive, fewest, most = DIRECTIVES[name]
    words, options = before_options(arguments)
    if len(words) < fewest or len(words) > (most or len(words)):
        raise _usage(name)
    return directive(scope, words, options)


def _usage(name: str) -> Refusal:
    return Refusal(Message("content.usage", usage=Message(f"content.usage_of.{name}")))


def _data(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    name, kind, *files = words
    if not _NAME.fullmatch(name):
        raise _usage("data")
    if name in scope.data or name in TASKS:
        raise Refusal(Message("content.name_taken", name=name))
    if kind not in (known := (*TASKS, *scope.data)):
        raise unknown("kind", kind, known)
    if bool(files) != (kind in TASKS and TASKS[kind]().reads_table):
        raise _usage("data")
    if files:
        if (file := scope.course.find(files[0], scope.page.file)) is None:
            raise Refusal(Message("content.no_file", name=files[0], folder=str(scope.course.root)))
        base = Data(
            TASKS[kind](), Study(Dataset(file.read_bytes(), scope.t.language), {}), file.name
        )
    else:
        base = scope.data.get(kind) or Data(TASKS[kind](), Study(Dataset(), {}))
    scope.data[name] = base.with_options(options)
    return ""


def _card(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    summary = scope.named(words[0], options).summary()
    cards = [_with_interval(*find_result(summary, path), scope.t) for path in words[1:]]
    return scope.printed(Box("placed cards", Cards(cards, sum(summary.counts or ()))))


def _with_interval(result: Result, part: Summary, t: Translator) -> Card:
    interval = part.intervals.get(result.metric.key)
    return Card(
        result, foot=[Remark(interval_text(interval, result.metric, t))] if interval else ()
    )


def _chart(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    data = scope.named(words[0], options)
    return scope.printed(
        Box("placed charts", [lesson_chart(data, name, scope.t) for name in words[1:]])
    )


def _matrix(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    return _chart(scope, [*words, "matrix"], options)


def _notes(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    notes = scope.named(words[0], options).summary().notes
    return scope.printed(note_list(notes))


def _table(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    data = scope.named(words[0], options)
    if not data.task.reads_table:
        raise Refusal(Message("content.no_table", name=words[0]))
    read, t = table(data.study), scope.t
    head = cells(*(one.name for one in read.columns))
    body = [cells(*row) for _, row in read.preview(_ROWS_SHOWN)]
    more = Remark(t("learn.first_rows", shown=len(body), rows=read.row_count), "hint")
    shown = Table(t("site.table"), [head], body, row_headings=False)
    return scope.printed(Box("placed rows", [shown, more if read.row_count > len(body) else ""]))


def _open(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    text = " ".join(words[1:]) or scope.t("learn.open")
    return scope.html("open", address=scope.named(words[0], options).address(), text=text)


def _calculator(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    data = scope.named(words[0], options)
    return scope.html("calculator", address=data.address(), name=data.task.calculator)


def _demo(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    if options:
        raise _usage("demo")
    if words[0] not in DEMOS:
        raise unknown("demo", words[0], DEMOS)
    return scope.html("demo", name=words[0], address=DEMO_PATH.format(words[0]))


def _demos(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    if words or options:
        raise _usage("demos")
    return scope.html("demos", addresses={name: DEMO_PATH.format(name) for name in DEMOS})


def _practice(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    address, t = placed_address(words, options), scope.t
    scope.problem_sets += 1
    return scope.html(
        "practice",
        fragment=address.fragment(),
        path=PRACTICE_PATH,
        problems=forms_html(address, t, f"set{scope.problem_sets}", headed=False),
        words=page_words(t) if scope.problem_sets == 1 else None,
    )


def _formulas(scope: Scope, words: Sequence[str], options: Sequence[str]) -> str:
    """Either a data's name and its metrics, or a name from `formulas`, such as `areas.AUC`."""
    if "." not in words[0] and words[1:]:
        summary = scope.named(words[0], options).summary()
        listed = [find_result(summary, path)[0].metric for path in words[1:]]
    elif options or "." not in words[0]:
        raise _usage("formulas")
    else:
        listed = [metric for name in words for metric in metrics_named(name)]
    return scope.printed(formula_table(listed, scope.t))


Directive = Callable[[Scope, Sequence[str], Sequence[str]], str]

# With the fewest and the most words that each takes before its options.
DIRECTIVES: dict[str, tuple[Directive, int, int | None]] = {
    "data": (_data, 2, 3),
    "card": (_card, 2, None),
    "matrix": (_matrix, 1, 1),
    "chart": (_chart, 2, None),
    "table": (_table, 1, 1),
    "notes": (_notes, 1, 1),
    "formulas": (_formulas, 1, None),
    "open": (_open, 1, None),
    "calculator": (_calculator, 1, 1),
    "demo": (_demo, 1, 1),
    "demos": (_demos, 0, None),
    "practice": (_practice, 1, None),
}
