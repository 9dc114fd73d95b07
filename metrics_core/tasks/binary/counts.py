"""The metrics of four counts that were typed in, and the settings that any matrix takes."""

from metrics_core.inference import options
from metrics_core.inference.summary import Summary, Task
from metrics_core.metrics.binary.confusion import DEFAULT_BETA, PREVALENCE, Confusion
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import any_number
from metrics_core.study import Study, settings

BETA = settings.number("beta", DEFAULT_BETA, lambda beta: beta > 0, "expected.above_zero")
CELLS = tuple(settings.whole_number(cell, None) for cell in Confusion._fields)

# Exact sums of costs any further apart would need very long integers.
_LEAST_COST, _GREATEST_COST = 1e-100, 1e100


def is_cost(amount: float) -> bool:
    return _LEAST_COST <= amount <= _GREATEST_COST or amount == 0


def _amount_or_column(given: str) -> float | str:
    amount = any_number(given)
    if amount is not None and not is_cost(amount):
        raise ValueError(given)
    return given.strip() if amount is None else amount


COST_FN, COST_FP = (
    settings.Setting[float | str | None](name, _amount_or_column, None, Message("expected.cost"))
    for name in ("cost_fn", "cost_fp")
)
COST_UNIT = settings.text("cost_unit")
TARGET_PREVALENCE = settings.number(
    "prevalence", None, lambda share: 0 < share < 1, "expected.prevalence"
)
CONSEQUENCES = (COST_FN, COST_FP, COST_UNIT, TARGET_PREVALENCE)


def typed_counts(study: Study) -> Confusion:
    counts = []
    for cell in CELLS:
        if (count := study[cell]) is None:
            raise Refusal(Message("problem.missing_count", setting=cell), setting=cell.name)
        counts.append(count)
    return Confusion(*counts)


def summarise(study: Study) -> Summary:
    # Imported here, so that a page starts without it.
    from metrics_core.tasks.binary.decisions import summary as decisions

    counts = typed_counts(study)
    results = [*counts.results(study[BETA]), PREVALENCE.of(counts.values())]
    return Summary(results, counts=counts).joined(decisions.summarise_counts(study, counts))


TASK = Task(
    "counts",
    (*CELLS, BETA, *CONSEQUENCES, *options.OF_COUNTS, options.BASELINE_PREVALENCE),
    options.with_evidence("counts", summarise),
    reads_table=False,
)
