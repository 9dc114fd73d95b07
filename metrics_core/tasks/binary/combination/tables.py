"""The combined model's equation and tables, for the page, the report and the terminal."""

from metrics_core.formula.numbers import intermediate_text, result_text
from metrics_core.problems import Message
from metrics_core.study.split import part_name
from metrics_core.tasks.binary.combination.findings import ODDS_RATIO, Combination, Term
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.formats.evidence_text import bounds_text, end_texts, p_cell_text
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator

# Below this, a result's decimals would leave a coefficient too few digits to compute with.
_SMALL = 0.01


def coefficient_text(value: float) -> str:
    return intermediate_text(value) if 0 < abs(value) < _SMALL else result_text(value)


def equation_line(findings: Combination) -> str:
    return "logit(P) = " + findings.logit(coefficient_text, " × ")


def odds_ratio_table(findings: Combination, t: Translator) -> Table:
    def row(name: str, term: Term) -> list[Cell]:
        error = "—" if term.error is None else coefficient_text(term.error)
        chi2 = result_text((term.coefficient / term.error) ** 2) if term.error else "—"
        p = "—" if term.p is None else p_cell_text(term.p)
        return cells(name, coefficient_text(term.coefficient), error, chi2, p)

    def odds_ratio(term: Term) -> list[Cell]:
        ends = term.interval.bounds and end_texts(term.interval.bounds, ODDS_RATIO)
        bounds = Cell(bounds_text(term.interval, ODDS_RATIO, t), style="bounds", bounds=ends)
        return [Cell(value_text(term.odds_ratio, t)), bounds]

    names = ("variable", "coefficient", "error", "wald", "p", "odds_ratio")
    level = t("interval.title", percent=findings.intercept.interval.percent)
    head = cells(*(t(f"combination.head.{name}") for name in names), level)
    body = [[*row(name, term), *odds_ratio(term)] for name, term in findings.terms.items()]
    body.append([*row(t("combination.intercept"), findings.intercept), *cells("—", "—")])
    size, part = findings.rows.used, findings.part and part_name(findings.part)
    notes = [
        t("combination.fitted_on_part" if part else "combination.fitted_on", count=size, part=part),
        t("combination.in_full", equation=equation_line(findings), positive=findings.positive),
        t("combination.per_unit"),
        t("combination.sandwich" if findings.robust else "combination.wald"),
    ]
    for name, term in findings.terms.items():
        if term.interval.reason:
            none = Message("interval.none", reason=term.interval.reason)
            notes.append(t("evidence.named_note", name=name, note=none))
    return Table(t("combination.odds_ratios"), [head], body, notes=notes)


def tests_table(findings: Combination, t: Translator) -> Table:
    head = cells(*(t(f"combination.head.{name}") for name in ("against", "chi2", "df", "p")))
    body = [
        cells(name, result_text(test.chi2), str(test.df), p_cell_text(test.p))
        for name, test in findings.tests.items()
    ]
    return Table(t("combination.tests"), [head], body, notes=[t("combination.tests_mean")])
