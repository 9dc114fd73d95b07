"""The combined model, as one more of a study's models."""

from metrics_core.formula import Undefined
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, attempt
from metrics_core.study.facets import COMBINED, is_combined
from metrics_core.study.settings import RawSettings
from metrics_core.study.split import part_in_use, split_column
from metrics_core.tasks.binary.combination.equation import Equation, no_fit
from metrics_core.tasks.binary.combination.fitting import fit_job
from metrics_core.tasks.binary.options import COMBINE
from metrics_core.tasks.binary.sample import all_roles, markers

MOST_MARKERS = 20
TITLE = Message("combination.name")
# These refusals are about the combination alone, so the markers' results stand.
_NOTHING_TO_FIT_ON = {
    "reading.no_usable_rows": "no_rows",
    "problem.empty_part": "no_rows",
    "problem.one_part": "one_part",
}


def ended_combination(study: Study) -> RawSettings:
    """The setting that takes the tick back once only one score column is left."""
    roles = attempt(all_roles, study) if study[COMBINE] else None
    return {COMBINE.name: ""} if roles and not roles.scores[1:] else {}


def equation(study: Study) -> Equation | Undefined | None:
    """The fit, or why there is none. None unless it was asked for and its job has finished."""
    if not study[COMBINE]:
        return None
    if not 2 <= (given := len(all_roles(study).scores)) <= MOST_MARKERS:
        about = {"setting": COMBINE, "most": MOST_MARKERS, "given": given}
        raise Refusal(Message("problem.combine", **about, remedy={COMBINE.name: ""}))
    try:
        return study.result_of(fit_job(study, markers))
    except Refusal as refusal:
        if refusal.message.key not in _NOTHING_TO_FIT_ON:
            raise
        return no_fit(_NOTHING_TO_FIT_ON[refusal.message.key])


def fitted_models(study: Study) -> dict[str, Message]:
    """The combined model's title by its name, if there is a fit."""
    return {COMBINED: TITLE} if isinstance(attempt(equation, study), Equation) else {}


def is_optimistic(study: Study) -> bool:
    """Whether this is the combined model, on rows that it was fitted on."""
    if not is_combined(study):
        return False
    split = split_column(study)
    return split is None or part_in_use(study) == split.choosing


def optimism(study: Study) -> Summary:
    """The mark on the combined model's figures. Other models have none."""
    if not is_optimistic(study):
        return Summary([], facts={"optimistic": False} if is_combined(study) else {})
    note = Message("note.fitted_here", rule=Rule.COMBINATION)
    return Summary([], facts={"optimistic": True}, notes=[note])


def why_untested(study: Study) -> Message | None:
    """Why no test or interval of a paired difference holds for this model."""
    return Message("combination.nested", rule=Rule.COMBINATION) if is_optimistic(study) else None
