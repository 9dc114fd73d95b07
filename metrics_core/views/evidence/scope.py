"""Which task a page's evidence is of, and which of its metrics are shown."""

from metrics_core.formula import Metric
from metrics_core.inference import questions
from metrics_core.inference.evaluator import adapter
from metrics_core.inference.options import INTERVALS
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.binary.page.mode import from_table
from metrics_core.views.page.calculator import TAB

SHOWN_METRIC = settings.text("shown_metric").for_page()
ALL_METRICS = settings.flag("all_metrics").for_page()


def task_of(study: Study, calculator: str) -> str:
    return "counts" if calculator == "binary" and not from_table(study) else calculator


def with_intervals(study: Study) -> bool:
    """The two tabs always have them. A report has them if its settings say so."""
    return study[TAB] in ("compare", "groups") or study[INTERVALS]


@derived
def offered(study: Study, task: str) -> dict[str, Metric]:
    """The first model's metrics, the most telling first."""
    families = adapter(task).families(study)
    found = {one.metric.key: one.metric for family in families for one in family.results(study)}
    return {key: found[key] for key in (*headline(study, task), *found) if key in found}


def headline(study: Study, task: str) -> tuple[str, ...]:
    keys = list(questions.headline(study, task))
    if "specificity" in keys:
        # A diagnostic test is reported with both of its predictive values.
        keys.insert(keys.index("specificity") + 1, "npv")
    return tuple(keys)


def shown_key(study: Study, task: str) -> str:
    """The metric of the verdict and of the groups' plot."""
    chosen = study[SHOWN_METRIC]
    return chosen if chosen and chosen in offered(study, task) else headline(study, task)[0]


def table_keys(study: Study, task: str) -> tuple[str, ...]:
    if study[ALL_METRICS]:
        return tuple(offered(study, task))
    return tuple(dict.fromkeys([*headline(study, task), shown_key(study, task)]))
