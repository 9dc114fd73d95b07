"""The models of a study, and the results of each."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple, Self

from metrics_core.inference.chance import chance_tests
from metrics_core.inference.evaluator import Evaluator, Keys, MetricGroup
from metrics_core.inference.intervals import intervals
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.columns import COMPLEMENT, LOWER_IS_POSITIVE, chosen_columns, table
from metrics_core.study.facets import BASELINE_COLUMN, of_model


class Model(NamedTuple):
    """A column of predictions or a baseline. `name` is for JSON, and `title` for a reader."""

    name: str
    title: str | Message
    study: Study

    @classmethod
    def of_column(
        cls, study: Study, column: Column, taken: Collection[str] = (), name: str | None = None
    ) -> Self:
        name = name or column.name
        if name in (*taken, *(one.name for one in table(study).columns if one != column)):
            name = f"{name} ({column.index + 1})"
        return cls(name, name, of_model(study, str(column.index)))


class Evaluated(NamedTuple):
    """A model, a baseline or a group, with its results and any comparisons in its `summary`."""

    name: str
    title: str | Message
    study: Study
    summary: Summary


def models(study: Study, evaluator: Evaluator) -> list[Model]:
    """Every model. The first one's study is the study itself."""
    columns = evaluator.model_columns(study)
    if not columns:
        return [Model("model", Message("evidence.the_model"), study)]
    fitted = evaluator.fitted_models(study)
    first, *others = (
        Model.of_column(study, column, fitted, evaluator.model_name(study, column))
        for column in columns
    )
    others += (Model(name, title, of_model(study, name)) for name, title in fitted.items())
    return [first._replace(study=study), *others]


@derived
def evaluated_models(
    study: Study, evaluator: Evaluator, keys: Keys, with_intervals: bool
) -> list[Evaluated]:
    """Each model's results on its own rows."""
    return [
        Evaluated(*model, results_of(model.study, evaluator, keys, None if with_intervals else ()))
        for model in models(study, evaluator)
    ]


def results_of(
    study: Study, evaluator: Evaluator, keys: Keys, bounded: Collection[MetricGroup] | None = None
) -> Summary:
    """One model's results. Those of the `bounded` groups, by default all, have intervals."""
    description, estimated = evaluator.describe(study), estimates(study, evaluator, keys, bounded)
    return replace(
        description,
        results=estimated.results,
        intervals=estimated.intervals,
        against_chance=estimated.against_chance,
    )


def estimates(
    study: Study, evaluator: Evaluator, keys: Keys, bounded: Collection[MetricGroup] | None = None
) -> Summary:
    """Like `results_of`, but with only the sizes beside them, so an AUC outlasts a slider step."""
    groups = evaluator.metric_groups(study)
    results = [result for group in groups for result in group.results_for(study, keys)]
    wanted = [group for group in groups if bounded is None or group in bounded]
    bounds = intervals(study, wanted, keys)
    summary = replace(evaluator.sized(study), results=results, intervals=bounds)
    return replace(summary, against_chance=chance_tests(study, evaluator, summary))


def groups_to_resample(groups: Iterable[MetricGroup], keys: Keys) -> tuple[MetricGroup, ...]:
    """The groups to resample: costly ones only if metrics were asked for by name."""
    return tuple(group for group in groups if keys or not group.costly)


def check_directions(study: Study, evaluator: Evaluator) -> None:
    """Refuses a direction given for a column that holds no scores. The page tolerates one."""
    for setting in (LOWER_IS_POSITIVE, COMPLEMENT):
        for column in chosen_columns(study, setting):
            used = [*evaluator.model_columns(study), *chosen_columns(study, BASELINE_COLUMN)]
            if column not in used:
                names = [one.name for one in used]
                raise Refusal(
                    Message("problem.not_a_score", setting=setting, column=column.name, used=names)
                )


def ranked(members: Iterable[Evaluated], key: str) -> list[tuple[float, Evaluated]]:
    """The models or groups in which a metric is defined, each after its value, lowest first."""
    results = ((one.summary.result(key), one) for one in members)
    defined = [(r.number, one) for r, one in results if r is not None and r.number is not None]
    return sorted(defined, key=itemgetter(0))
