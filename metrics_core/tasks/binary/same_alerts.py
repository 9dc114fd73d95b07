"""The note on a model whose threshold was set to match the first model's alerts (rule 27)."""

from metrics_core.formula.numbers import count_text
from metrics_core.problems import Message, Rule
from metrics_core.study import Study
from metrics_core.study.facets import MODEL, baseline_name, first_model, on_all_rows
from metrics_core.tasks.binary.sample import has_scores
from metrics_core.tasks.binary.threshold import alerts


def alert_notes(study: Study) -> list[Message]:
    """Says so if the model cannot raise exactly as many alerts as the first."""
    if study[MODEL] is None or baseline_name(study) or on_all_rows(study) is not study:
        return []
    own, wanted = (count_text(alerts(one)) for one in (study, first_model(study)))
    key = "note.fewer_alerts" if has_scores(study) else "note.fixed_alerts"
    return [] if own == wanted else [Message(key, own=own, wanted=wanted, rule=Rule.SEVERAL_MODELS)]
