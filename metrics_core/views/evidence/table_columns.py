"""The columns of the table of models: those on offer, and those that the user has picked."""

from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.findings import Comparison
from metrics_core.inference.models import models
from metrics_core.inference.plans import main_plan
from metrics_core.study import Study, derived, settings
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

TABLE_COLUMNS = settings.texts("table_columns")
TABLE_INTERVALS = settings.flag("table_intervals")

# The columns that hold no metric. A `SETTING` is a model's threshold, or K.
ROWS, SETTING, P_CHANCE, P_FIRST = "rows", "setting", "p_chance", "p"
SIZES = (ROWS, "query_count", "positives")


@derived
def on_offer(study: Study, evidence: Evidence) -> list[str]:
    """Every column that these data can fill, in the table's order."""
    metrics, main = setup.main_metrics(study, evidence), setup.shown_key(study, evidence)
    own = [key for key in evidence.table_columns if key in metrics or key == SETTING]
    listed = list(dict.fromkeys([*([] if main in own else [main]), *own, *metrics]))
    if not evidence.has_setting(study):
        listed = [key for key in listed if key != SETTING]
    if setup.has_test(study, evidence, main) and models(study, evidence.evaluator)[1:]:
        listed.insert(listed.index(main) + 1, P_FIRST)
    if "auc" in listed and setup.has_test(study, evidence, "auc"):
        listed.insert(listed.index("auc") + 1, P_CHANCE)
    return [*evidence.sizes, *listed]


@derived
def picked(study: Study, evidence: Evidence) -> list[str]:
    """The user's columns or else the calculator's, and in any case the main metric."""
    wanted = {*(study[TABLE_COLUMNS] or evidence.table_columns), setup.shown_key(study, evidence)}
    return [key for key in on_offer(study, evidence) if key in wanted]


@derived
def picked_metrics(study: Study, evidence: Evidence) -> tuple[str, ...]:
    metrics = setup.offered(study, evidence)
    return tuple(key for key in picked(study, evidence) if key in metrics)


@derived
def bounded_metrics(study: Study, evidence: Evidence) -> tuple[str, ...]:
    """The metrics that have an interval in the table: the main one and the AUC, or all."""
    if not setup.shows_intervals(study):
        return ()
    always = setup.shown_key(study, evidence), "auc"
    every = picked_metrics(study, evidence)
    return tuple(key for key in every if study[TABLE_INTERVALS] or key in always)


def difference_keys(study: Study, evidence: Evidence) -> tuple[str, ...]:
    """The metrics whose differences are listed: the main one, and the table's that have a test.

    Two models leave room for all the table's metrics. A large table lists only the main one, since
    a difference at the thresholds takes a pass over its rows at each step of the slider.
    """
    if study[setup.ALL_METRICS]:
        return tuple(setup.offered(study, evidence))
    verdicts = setup.judged(study, evidence)
    is_large = main_plan(study, evidence.evaluator).is_of_large_table
    shown = () if is_large else picked_metrics(study, evidence)
    others = (key for key in shown if not verdicts[1:] or setup.has_test(study, evidence, key))
    return tuple(dict.fromkeys([*(key for _, key in verdicts), *others]))


def shown_comparisons(study: Study, evidence: Evidence) -> list[Comparison]:
    keys = difference_keys(study, evidence)
    return comparisons(study, evidence.evaluator, keys, setup.shows_intervals(study))


def column_name(study: Study, evidence: Evidence, key: str, t: Translator) -> str:
    """What the column is called where it is picked."""
    if key in SIZES or key == SETTING:
        return t(evidence.setting_name if key == SETTING else f"evidence.{key}")
    if key in (P_CHANCE, P_FIRST):
        return t(f"model_table.pick.{key}")
    return metric_name(setup.offered(study, evidence)[key], t)
