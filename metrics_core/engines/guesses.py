"""Settles the roles of a file's columns on its first rows, since counting needs to know them."""

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.study.advice import advice
from metrics_core.study.settings import Raw
from metrics_core.tasks.binary.sample import all_roles
from metrics_core.tasks.multiclass import inputs, sample
from metrics_core.views.task import Task


def with_roles_settled(task: Task, study: Study) -> tuple[Study, list[Message]]:
    """The study with every guessed role made a setting, and the notes on those guesses.

    The notes are made now, because the counts will have only the columns in use.
    """
    if task.name == "multiclass" and inputs.source(study) != "rows":
        raise Refusal(Message("engine.matrix"))
    roles = all_roles(study) if task.name == "binary" else sample.roles(study)
    columns = {
        "label": [roles.label],
        "score": roles.scores,
        "predicted": roles.predicted,
        "probability": roles.probabilities,
        "complement": roles.complement,
        "confidence_in": [roles.confidence_in] if roles.confidence_in else [],
    }
    settled: dict[str, Raw] = {
        name: tuple(one.reference for one in used) for name, used in columns.items() if used
    }
    settled |= {"percent": "true"} if roles.percent else {}
    notes = list(roles.notes)
    if task.name == "binary":
        notes += advice(study, task.name, roles.label, roles.scores + roles.predicted)
    return study.with_settings(**settled), notes
