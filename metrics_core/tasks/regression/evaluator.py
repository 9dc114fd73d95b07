"""The evidence of a regression table."""

from collections.abc import Sequence

from metrics_core.formula import Result
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Measure, Plan
from metrics_core.inference.evaluator import Adapter, Baseline, Family
from metrics_core.inference.summary import Summary
from metrics_core.metrics.regression import definitions as regression
from metrics_core.metrics.regression import resampling as resampled_errors
from metrics_core.metrics.regression.results import Averages
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.rows import Rows
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.baselines import offered
from metrics_core.tasks.regression.cautions import cautions
from metrics_core.tasks.regression.sample import roles, sample


@derived
def _plan(study: Study) -> Plan:
    return plans.of_rows(study, sample(study).rows)


def _quantiles(study: Study) -> list[Result]:
    return [one for one in results.quantiles(study) if one.metric is not regression.MAX_AE]


def _beyond(study: Study) -> Steps[Measure]:
    return resampled_errors.beyond_tolerance(sample(study).errors, study[results.TOLERANCE] or 0.0)


_AVERAGES = Family(
    {*Averages._fields, "scaled_mae", "scaled_rmse"},
    lambda study: [*results.averages(study), *results.scaled(study)],
    _plan,
    lambda study: resampled_errors.averages(sample(study).errors),
)
_QUANTILES = Family(
    regression.INTERPOLATED,
    _quantiles,
    _plan,
    lambda study: resampled_errors.quantiles(sample(study).errors),
)
_LARGEST = Family(
    {"max_ae"},
    lambda study: [regression.MAX_AE.of({"largest_size": sample(study).errors.largest})],
    _plan,
    None,
    Message("no_interval.maximum"),
)
_BEYOND = Family(
    {"beyond_tolerance"},
    results.beyond_tolerance,
    _plan,
    _beyond,
    proportions={"beyond_tolerance": "beyond_tolerance"},
)


class _Regression(Adapter):
    headline = ("mae", "rmse", "bias", "mape", "r2", "beyond_tolerance")

    def families(self, study: Study) -> Sequence[Family]:
        beyond = [] if study[results.TOLERANCE] is None else [_BEYOND]
        return [_AVERAGES, _QUANTILES, _LARGEST, *beyond]

    def rows(self, study: Study) -> Rows:
        return sample(study).rows

    def models(self, study: Study) -> Sequence[Column]:
        return roles(study).predicted

    def describe(self, study: Study) -> Summary:
        return Summary([], sample(study).rows.tally)

    def baselines(self, study: Study) -> Sequence[Baseline]:
        return offered(study)

    def cautions(self, study: Study) -> list[Message]:
        return cautions(study)


ADAPTER = _Regression()
