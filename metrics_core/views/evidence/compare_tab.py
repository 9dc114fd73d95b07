"""The Compare tab: intervals, further models and baselines."""

from metrics_core.inference import questions
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.views.evidence import comparisons, forms, tab
from metrics_core.views.evidence.arithmetic import arithmetic
from metrics_core.views.evidence.baselines import baselines_table
from metrics_core.views.evidence.models import models_table
from metrics_core.views.evidence.overlays import overlaid
from metrics_core.views.page.calculator import Calculator, Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def _notes(study: Study, task: str, t: Translator) -> str:
    """The first model's warnings are at the top of the page already."""
    steady = study.facet(k="") if task == "ranking" else study
    cautions = [
        Message("evidence.named_note", name=rival.title, note=caution, rule=Rule.BASELINES)
        for rival in questions.rivals(steady, task)[1:]
        for caution in questions.cautions(rival.study, task)
    ]
    notes = [*cautions, *questions.interval_notes(study, task)]
    return fragment("notes", t, notes=notes, remedies={})


def _regions(page: Calculator) -> Regions:
    parts: dict[str, tab.Part] = {
        "compare-verdict": comparisons.verdicts,
        "compare-notes": _notes,
        "compare-curves": overlaid,
        "compare-forest": comparisons.forest_figure,
        "compare-models": models_table,
        "compare-differences": comparisons.difference_tables,
        "compare-baselines": baselines_table,
        "compare-working": arithmetic,
    }
    return tab.regions(page, "compare-problem", parts)


def _inputs(page: Calculator) -> Regions:
    return {"compare-fields": tab.on(page, forms.compare_fields)}


REGIONS, INPUTS = _regions, _inputs
