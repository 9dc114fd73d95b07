"""The metrics of four counts that were typed in."""

from metrics_core.evaluation import settings
from metrics_core.evaluation.study import Study
from metrics_core.evaluation.summary import Summary, Task
from metrics_core.metrics.confusion import DEFAULT_BETA, PREVALENCE, Confusion
from metrics_core.problems import Message, Refusal

BETA = settings.number("beta", DEFAULT_BETA, lambda beta: beta > 0, "expected.above_zero")
CELLS = tuple(settings.whole_number(cell, None) for cell in Confusion._fields)


def typed_counts(study: Study) -> Confusion:
    counts = []
    for cell in CELLS:
        if (count := study[cell]) is None:
            raise Refusal(Message("problem.missing_count", setting=cell), setting=cell.name)
        counts.append(count)
    return Confusion(*counts)


def summarise(study: Study) -> Summary:
    counts = typed_counts(study)
    return Summary([*counts.results(study[BETA]), PREVALENCE.of(counts.values())], counts=counts)


TASK = Task("counts", (*CELLS, BETA), summarise, reads_table=False)
