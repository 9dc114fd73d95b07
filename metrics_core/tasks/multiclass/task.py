"""All that the command and the Python API report for several classes."""

from metrics_core.inference import options
from metrics_core.inference.summary import Summary, Task
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.study import Study
from metrics_core.study.columns import READING
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import ID, UNIT
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.matrix_table import MATRIX, MATRIX_ROWS

CONFUSED_PAIRS = 10


def summarise(study: Study) -> Summary:
    matrix, raw = results.matrix(study), results.raw_matrix(study)
    averages, probabilities = results.averages(study), results.of_probabilities(study)
    facts: dict[str, object] = {"class_names": list(matrix.names), "matrix": matrix.rows()}
    if raw:
        facts["raw_matrix"] = raw.rows()
    facts["most_confused"] = _most_confused(matrix, raw)
    classes = {
        name: Summary(
            found,
            counts=matrix.classes[index].confusion(),
            raw_counts=raw.classes[index].confusion() if raw else None,
        )
        for index, (name, found) in enumerate(results.per_class(study).items())
    }
    return Summary(
        [*results.overall(study), *averages.results, *probabilities.results],
        rows=results.tally(study),
        facts=facts,
        parts={"classes": classes},
        notes=[*results.input_notes(study), *averages.notes, *probabilities.notes],
    )


def _most_confused(matrix: Matrix, raw: Matrix | None) -> list[dict[str, object]]:
    return [
        {
            "truth": matrix.names[cell[0]],
            "predicted": matrix.names[cell[1]],
            "count": matrix.cells[cell],
            **({"raw_count": raw.cells[cell]} if raw else {}),
        }
        for cell in matrix.most_confused(CONFUSED_PAIRS)
    ]


TASK = Task(
    "multiclass",
    (
        *results.COLUMNS,
        MATRIX,
        MATRIX_ROWS,
        LOG_FLOOR,
        *(UNIT, ID, *options.OF_TABLES, options.BASELINE_CLASS),
        *READING,
    ),
    options.with_evidence("multiclass", summarise),
)
