"""Which rows the combined model is fitted on, and the job that fits it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from metrics_core.formula import Undefined
from metrics_core.inference.models import Model
from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.facets import COMBINED, of_model, on_all_rows
from metrics_core.study.jobs import Job
from metrics_core.study.split import part_to_choose_on, split_column
from metrics_core.tasks.binary.combination.equation import Equation, fitted_equation


class Marker(Protocol):
    """One score column's sample."""

    @property
    def truth(self) -> bytes: ...
    @property
    def scores(self) -> Sequence[float] | None: ...
    @property
    def weights(self) -> Sequence[float] | None: ...


# Gives each score column's sample, on the rows that all of them have.
MarkersOf = Callable[[Study], Mapping[Column, Marker]]


def rows_fitted_on(study: Study) -> Study:
    """The combined model on all its rows or, with a split, on those that choose the threshold."""
    whole, split = of_model(on_all_rows(study), COMBINED), split_column(study)
    return whole.facet(part=part_to_choose_on(split)) if split else whole


def fit_job(study: Study, markers_of: MarkersOf) -> Job[Equation | Undefined]:
    return _fit_job(rows_fitted_on(study), markers_of)


def combined_scores(
    study: Study, markers_of: MarkersOf, markers: Sequence[Marker]
) -> Sequence[float]:
    """The fitted probability of each of the `markers`' rows."""
    # The combined model is offered only once its job has finished, so this does not wait.
    equation = fit_job(study, markers_of).finish().result
    assert equation is not None
    if isinstance(equation, Undefined):
        raise Refusal(equation.cause)
    return equation.probabilities([one.scores or () for one in markers])


@derived
def _fit_job(rows: Study, markers_of: MarkersOf) -> Job[Equation | Undefined]:
    markers = markers_of(rows)
    first, columns = next(iter(markers.values())), [one.scores or () for one in markers.values()]
    names = [Model.of_column(rows, column, [COMBINED]).name for column in markers]
    job = Job(fitted_equation(names, first.truth, columns, first.weights))
    return job.finish_if_small(work_of(len(first.truth), len(markers)))


def work_of(lines: int, markers: int) -> int:
    """About how many passes over single lines one fit takes as long as."""
    return lines * (markers + 3) ** 2 // 4
