"""The Python API for regression."""

from typing import Unpack

from metrics_core.api import arguments
from metrics_core.api.arguments import Column, Language, Models, Options
from metrics_core.api.frames import takes_data
from metrics_core.api.results import Evaluation
from metrics_core.tasks.regression.task import TASK


@takes_data
def regression(
    truth: Column | None,
    predicted: Models,
    *,
    tolerance: float | None = None,
    scale: float | None = None,
    measure: str | None = None,
    weights: Column | None = None,
    count: Column | None = None,
    split: Column | None = None,
    unit: Column | None = None,
    season: int | None = None,
    window: int | None = None,
    baseline_mean: float | None = None,
    baseline_median: float | None = None,
    skip_invalid: bool = False,
    language: Language = "en",
    **options: Unpack[Options],
) -> Evaluation:
    """Evaluate `predicted` numbers against the `truth`. An error is prediction minus truth.

    `tolerance` adds the share of larger errors, `scale` adds MAE and RMSE divided by it, and
    `measure` names the unit. `count` says how many identical rows each stands for; with `split`
    the results are for the test rows. Rows with a missing value are left out and counted; an
    invalid one raises `InputError`, unless `skip_invalid` leaves it out too.

    Several models go in a mapping by their names. The other `options` include `data`, `intervals`,
    `baselines`, `group` and `require`. Intervals resample each `unit` whole. `season` and `window`
    are for the baselines that look back along rows in time order.

    >>> regression([30, 25, 40, 35], [31, 24, 42, 29]).mae
    Σ |e| / n = (|1| + |-1| + |2| + |-6|) / 4 = 10 / 4 = 2.5000
    """
    if (truth is None and not options.get("truth_file")) or predicted is None:
        raise TypeError("give both truth and predicted")
    optional = {"weight": weights, "count": count, "unit": unit, "split": split}
    more, settings = arguments.split_options(options)
    study = arguments.study_of(
        {"label": truth, "predicted": arguments.models_in(predicted), **optional, **more},
        language,
        **settings,
        season=season,
        window=window,
        baseline_mean=baseline_mean,
        baseline_median=baseline_median,
        tolerance=tolerance,
        scale=scale,
        measure=measure,
        skip_invalid=bool(skip_invalid),
    )
    return Evaluation._of(TASK, study)
