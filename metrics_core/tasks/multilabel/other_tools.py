"""A multilabel table under other tools' conventions."""

from metrics_core.inference.other_tools import Discrepancy, discrepancy, line
from metrics_core.metrics.multiclass.definitions import AVERAGED
from metrics_core.metrics.multilabel.definitions import of_row
from metrics_core.problems import Rule
from metrics_core.study import Study
from metrics_core.tasks import other_tools as shared
from metrics_core.tasks.multilabel import results


def of_table(study: Study) -> list[Discrepancy]:
    counts, ours = results.counts(study), {one.metric.key: one for one in results.averages(study)}
    lines = []
    for metric in AVERAGED:
        total = sum(size * (of_row(metric, row) or 0) for row, size in counts.rows.items())
        lines.append(line(ours[f"samples_{metric.key}"], float(total / counts.size)))
    zeroed = (
        one
        for name, own in results.labels(study).items()
        for one in shared.zeroed(own.of_counts[: len(AVERAGED)], name)
    )
    return [
        *discrepancy("undefined_rows", Rule.LABEL_AVERAGES, ("sklearn",), lines),
        *shared.zero_division(zeroed),
    ]
