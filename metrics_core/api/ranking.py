"""The Python API for ranked lists."""

from collections.abc import Iterable, Sized
from numbers import Real
from typing import Self, Unpack

from metrics_core.api import arguments
from metrics_core.api.arguments import Column, Language, Models, Options
from metrics_core.api.frames import takes_data
from metrics_core.api.id_lists import list_cells
from metrics_core.api.results import Evaluation
from metrics_core.inference.summary import Summary
from metrics_core.tasks.ranking import task
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import at_k, tie_ranges
from metrics_core.tasks.ranking.sample import sample


class RankingEvaluation(Evaluation):
    """The metrics at one K: of the only list, or their means over the queries."""

    @property
    def k(self) -> int:
        return cutoff(self._study)

    @property
    def tie_range(self) -> dict[str, tuple[float, float]]:
        """The lowest and highest value of each metric that the order of tied scores can change."""
        return dict(tie_ranges(self._study))

    def at(self, k: int) -> Self:
        """The same data at another K. Nothing is read or sorted again."""
        return self._of(task.TASK, self._whole().with_settings(**arguments.raw_settings({"k": k})))

    def per_query(self) -> dict[str, dict[str, float | None]]:
        """`{metric: {query: value}}`, as `pandas.DataFrame` takes it. None is undefined."""
        names = sample(self._study).names or [""]
        columns = at_k(self._study).per_query
        return {key: dict(zip(names, values, strict=True)) for key, values in columns.items()}

    def query(self, name: object) -> Evaluation:
        """One query's metrics with their working."""
        names = sample(self._study).names
        if str(name) not in names:
            raise KeyError(name)
        of_query = at_k(self._study).of_query(names.index(str(name)))
        return Evaluation(self._task, Summary(of_query, facts={"k": self.k}), self._t, self._study)


@takes_data
def ranking(
    labels: Column | None = None,
    scores: Models | None = None,
    *,
    retrieved: Column | None = None,
    relevant: Column | None = None,
    k: int | None = None,
    query: Column | None = None,
    total_relevant: Column | int | None = None,
    relevant_from: float | None = None,
    lower_is_positive: bool | Iterable[str] = False,
    higher_is_positive: bool | Iterable[str] = False,
    split: Column | None = None,
    unit: Column | None = None,
    skip_invalid: bool = False,
    language: Language = "en",
    **options: Unpack[Options],
) -> RankingEvaluation:
    """Evaluate the order that `scores` give to items whose relevance grades are `labels`.

    `query` names each row's list. `total_relevant` is how many relevant items a query has,
    retrieved or not: a column, or one number for all. With `lower_is_positive` the lowest score
    ranks first. A missing grade keeps its rank; a row with no score or query is left out.

    Or give, for each query, the list of IDs `retrieved`, best first, and those that are `relevant`:
    a list, or a mapping to their grades.

    Several models go in a mapping by their names. The other `options` include `data`, `intervals`,
    `baselines`, `group` and `require`. Intervals resample queries, or each `unit`.

    >>> print(ranking([1, 0, 1, 1], [0.9, 0.8, 0.7, 0.6], k=2).recall_at_k)
    relevant in top K / all relevant = 1 / 3 = 0.3333
    """
    models, (more, settings) = arguments.models_in(scores), arguments.split_options(options)
    if retrieved is not None and relevant is not None and labels is scores is None:
        more["retrieved"] = list_cells(retrieved, ordered=True)
        more["relevant"] = list_cells(relevant, ordered=False)
    elif retrieved is not None or relevant is not None or models is None:
        raise TypeError("give labels and scores, or else retrieved and relevant")
    elif labels is None and not options.get("truth_file"):
        raise TypeError("give labels or truth_file")
    if isinstance(total_relevant, int | Real):
        if labels is None or isinstance(labels, str):
            raise TypeError("the judgements give the totals, so leave out total_relevant")
        labels = labels if isinstance(labels, Sized) else list(labels)
        total_relevant = [total_relevant] * len(labels)
    optional = {"query": query, "total_relevant": total_relevant, "unit": unit, "split": split}
    study = arguments.study_of(
        {"label": labels, "score": models, **optional, **more},
        language,
        **settings,
        k=k,
        relevant_from=relevant_from,
        lower_is_positive=arguments.score_names(models, lower_is_positive),
        higher_is_positive=arguments.score_names(models, higher_is_positive),
        skip_invalid=bool(skip_invalid),
    )
    return RankingEvaluation._of(task.TASK, study)
