"""The combined model on the Compare tab: its checkbox, its equation and its tests."""

from dataclasses import replace

from markupsafe import Markup

from metrics_core.formula import Undefined
from metrics_core.metrics.binary.areas import AUC
from metrics_core.problems import Rule
from metrics_core.study import Study, attempt
from metrics_core.study.facets import COMBINED, of_model
from metrics_core.tasks.binary.combination import tables
from metrics_core.tasks.binary.combination.findings import Combination, Term, combination, worth
from metrics_core.tasks.binary.combination.model import fitted_models
from metrics_core.tasks.binary.model_thresholds import own_setting
from metrics_core.tasks.binary.options import COMBINE, SAME_ALERTS
from metrics_core.tasks.binary.sample import all_roles
from metrics_core.tasks.binary.threshold import threshold_text
from metrics_core.views.components import (
    Box,
    Card,
    Cards,
    Content,
    Field,
    Remark,
    field,
    fragment,
    note_list,
)
from metrics_core.views.evidence.cells import CellWriter, titled
from metrics_core.views.translator import Translator

_FITTED_AUC = replace(AUC, key="fitted_auc", rule=Rule.COMBINATION)


def tick(study: Study, t: Translator) -> list[Field]:
    return [field(study, t, COMBINE)] if study[COMBINE] or all_roles(study).scores[1:] else []


def threshold_field(study: Study, t: Translator) -> list[Field]:
    model = of_model(study, COMBINED)
    if not fitted_models(study) or study[SAME_ALERTS] or (setting := own_setting(model)) is None:
        return []
    cut = field(study, t, setting, shown=attempt(threshold_text, model))
    return [cut._replace(label=t("combination.threshold"))]


def warnings(study: Study, t: Translator) -> Content:
    """What must be read before the table of models: why there is no fit, or what spoils it."""
    findings = combination(study)
    if isinstance(findings, Undefined):
        return note_list([findings.cause])
    if findings is None:
        waiting = t("combination.fitting", waiting=CellWriter(study, t).waiting)
        return Remark(waiting, "hint pending") if study[COMBINE] else ""
    return note_list(findings.notes)


def section(study: Study, t: Translator) -> Content:
    findings = combination(study)
    if not isinstance(findings, Combination):
        return ""
    cards = []
    if folds := findings.cross_validation:
        fitted = _FITTED_AUC.of(findings.auc.inputs or {})
        cards = [
            Card(fitted, size="wide"),
            Card(folds.result, t("combination.seed", seed=folds.seed)),
        ]
    waiting = t("combination.validating", waiting=CellWriter(study, t).waiting)
    tested = [titled(tables.tests_table(findings, t))] if findings.tests else []
    return Box(
        "combination",
        [
            _equation_card(findings, t),
            Box("cards in-halves", Cards(cards)),
            Remark(waiting, "hint pending") if findings.pending else "",
            titled(tables.odds_ratio_table(findings, t)),
            *tested,
        ],
    )


def _equation_card(findings: Combination, t: Translator) -> Content:
    """Browsers never break a line inside MathML, so the equation is given term by term."""

    def number(value: float) -> str:
        return t.mathml.number(tables.coefficient_text(value))

    def written(term: Term) -> Markup:
        sign, size = "−" if term.coefficient < 0 else "+", number(abs(term.coefficient))
        name = t.mathml.name(term.variable, "", word=True)
        return Markup(f'<mo form="infix">{sign}</mo>{size}<mo>×</mo>{name}')

    return fragment(
        "binary/equation",
        intercept=Markup(number(findings.intercept.coefficient)),
        terms=list(map(written, findings.terms.values())),
        line=tables.equation_line(findings),
        positive=findings.positive,
        worth=t.say(worth(findings)),
    )
