"""The report as one HTML file."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.inference.intervals import linearises
from metrics_core.inference.options import INTERVAL_METHOD, INTERVALS, wants_bootstrap
from metrics_core.inference.plans import main_plan
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study.rows import WEIGHT
from metrics_core.views.components import note_list
from metrics_core.views.evidence.cells import titled
from metrics_core.views.evidence.tabs import report_sections
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.render import page_translator
from metrics_core.views.report import statements
from metrics_core.views.report.cautions import SortedNotes
from metrics_core.views.report.manifest import (
    FORMAT,
    FORMAT_WITH_TRUTH,
    VERSION,
    Data,
    Manifest,
    default_text,
    text_digest,
)
from metrics_core.views.report.methods import methods
from metrics_core.views.report.outline import Entry, Section
from metrics_core.views.report.results import conclusion, results
from metrics_core.views.report.subject import Subject
from metrics_core.views.report.values import values_of
from metrics_core.views.resources import stylesheet
from metrics_core.views.result_text import columns_text
from metrics_core.views.translator import Translator


class _Line(NamedTuple):
    """One printed entry. `gap` says what the user was asked for and did not state."""

    label: str
    known: str
    stated: str
    gap: str


def report_html(
    subject: Subject, language: str, *, file_name: str | None = None, styles: str | None = None
) -> str:
    """The whole report. `styles` is the site's stylesheet, which only the browser has to pass."""
    # Imported here, since it needs the code for exports, which the page fetches on first use.
    from metrics_core.views.report import first_page

    task, study = subject
    t = page_translator(task.path, language).worded_for(study)
    summary = task.summarise(study)
    outline, evidence = task.outline(), task.evidence()
    notes = SortedNotes.of(subject, summary, t)
    manifest, printer = _manifest(subject, summary, file_name), HtmlPrinter(t, "report")

    def printed(sections: Iterable[Section]) -> list[tuple[str, str]]:
        every = ((heading, printer.html(content)) for heading, content in sections)
        return [(heading, html) for heading, html in every if html.strip()]

    tested = _lines(subject, _tested(subject, summary, manifest, notes.on_rows, t), t)
    assumed = _lines(subject, _assumed(subject, t), t)
    in_detail = (
        *report_sections(study, evidence, t, notes.on_groups),
        *first_page.of_each_model(subject, t),
        *outline.pictures(study, t),
    )
    about = (
        study[one] for one in (statements.MODEL_NAME, statements.POPULATION, statements.PERIOD)
    )
    weighting = ["weights"] if subject.has_table and study[WEIGHT] else []
    context = {
        "title": study[statements.TITLE] or t("report.title"),
        "kind": t(f"page.{task.calculator}.title"),
        "author": study[statements.AUTHOR],
        "styles": Markup(_site_styles() if styles is None else styles),
        "about": " · ".join(filter(None, about)),
        "decision": outline.decision(study, summary, t),
        "conclusion": conclusion(subject, t),
        "table": titled(table := first_page.table(subject, t)),
        "is_crowded": len(table.body) > first_page.ROOMY_ROWS,
        "figure": first_page.figure(subject, t),
        "cautions": notes.cautions,
        "tested": tested,
        "assumed": assumed,
        "gaps": t("report.between_items").join(one.gap for one in (*tested, *assumed) if one.gap),
        "methods": methods(subject, t),
        "results": results(subject, t),
        "first_model": next(iter(summary.parts.get("models", ())), None),
        "sections": printed(in_detail),
        "details": note_list(notes.details),
        "cards": printed(outline.cards(study, summary, t)),
        "conventions": ["undefined", *outline.conventions(study), *weighting, "rounding"],
    }
    document = partial(
        printer.template, "fragments/report/document.html", manifest=manifest, **context
    )
    draft = document(listing="")
    listing = manifest._replace(text_sha256=text_digest(str(draft))).text()
    # Only the quotes are left alone, so that the file's source reads as JSON too.
    escaped = Markup(listing.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
    return f"{document(listing=escaped)}\n"


@cache
def _site_styles() -> str:
    from metrics_core.views.css import lowered  # Its parser is not sent to the browser.

    return lowered(stylesheet())


def _manifest(subject: Subject, summary: Summary, file_name: str | None) -> Manifest:
    study, data, truth_file = subject.study, None, None
    if subject.has_table:
        assert isinstance(study.dataset.source, str | bytes)
        data = Data.of(study.dataset.source, file_name, study.dataset.language)
        if truth := study.dataset.truth_file:
            truth_file = Data.of(truth.content, truth.name, study.dataset.language)
    seeds = [study[setting] for setting in subject.settings if setting.name == "seed"]
    settings = {one.name: study.raw(one) or default_text(one) for one in subject.settings}
    method = None
    if study[INTERVALS]:
        plan = main_plan(study, subject.task.evaluator())
        method = "linearised" if linearises(study, plan) else "bootstrap"
        if plan.is_of_large_table and wants_bootstrap(study):
            # A seed that was typed at its default value cannot be told from none in the settings.
            settings[INTERVAL_METHOD.name] = "bootstrap"
    return Manifest(
        format=FORMAT_WITH_TRUTH if truth_file else FORMAT,
        version=VERSION,
        task=subject.task.name,
        created=date.today().isoformat(),
        data=data,
        truth_file=truth_file,
        settings=settings,
        seed=next(iter(seeds), None),
        interval_method=method,
        text_sha256="",
        figures=values_of(subject.task, summary),
    )


def _tested(
    subject: Subject,
    summary: Summary,
    manifest: Manifest,
    on_rows: Iterable[Message],
    t: Translator,
) -> Iterator[Entry]:
    yield Entry("model", asked=statements.MODEL_NAME)
    yield Entry("who", asked=statements.POPULATION)
    yield Entry("when", asked=statements.PERIOD)
    yield Entry("one_row", asked=statements.ONE_ROW)
    if manifest.data is None:
        yield Entry("data", t("report.data.typed"))
    for label, data in (("data", manifest.data), ("truth_file", manifest.truth_file)):
        if data:
            kind = "named" if data.name else data.kind
            yield Entry(label, t(f"report.data.{kind}", name=data.name, size=data.size))
    if summary.columns:
        yield Entry("columns", columns_text(summary.columns, t))
    yield from subject.task.outline().tested(subject.study, t)
    sentences = [t("report.rows", **summary.rows._asdict())] if summary.rows else []
    sentences += map(t.say, on_rows)
    yield Entry("rows", t.paragraph(sentences), statements.EXCLUDED)


def _assumed(subject: Subject, t: Translator) -> Iterator[Entry]:
    yield from subject.task.outline().assumed(subject.study, t)
    yield Entry("chance", t.say(_independence(subject)))
    yield Entry("not_for", t("report.not_for"), statements.NOT_FOR)


def _independence(subject: Subject) -> Message:
    if not subject.study[INTERVALS]:
        return Message("report.no_intervals")
    plan = main_plan(subject.study, subject.task.evaluator())
    return plan.obstacle or Message(f"report.independent.{plan.drawn}", block=plan.block)


def _lines(subject: Subject, entries: Iterable[Entry], t: Translator) -> list[_Line]:
    lines = []
    for label, known, asked, gap in entries:
        stated = (subject.study[asked] if asked else None) or ""
        lacking = asked.name if asked and not stated else gap
        lacking = lacking and t(f"report.gap.{lacking}")
        lines.append(_Line(t(f"report.entry.{label}"), known, stated, lacking))
    return lines
