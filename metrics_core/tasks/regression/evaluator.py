"""The evaluator of a regression table: its summary, and how each of its metrics is resampled."""

from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Baseline, Evaluator, MetricGroup
from metrics_core.inference.options import SEASON, WINDOW
from metrics_core.inference.summary import Summary
from metrics_core.metrics.regression import resampling
from metrics_core.metrics.regression.definitions import INTERPOLATED, MAX_AE, PLAIN
from metrics_core.metrics.regression.results import largest_error
from metrics_core.metrics.regression.tolerance import rows_beyond
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, attempt, derived
from metrics_core.study.facets import alongside, of_model
from metrics_core.study.rows import COUNT, UNIT
from metrics_core.study.time_options import TIME
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.baselines import CONSTANTS, learned_constant, look_backs
from metrics_core.tasks.regression.columns import column_roles, roles
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE, LargeError, cautions
from metrics_core.tasks.regression.sample import sample


def _summarise(study: Study) -> Summary:
    given = {"measure": study[MEASURE], "tolerance": study[TOLERANCE], "scale": study[SCALE]}
    facts = {name: value for name, value in given.items() if value is not None}
    largest = dict(map(_part, results.largest(study)))
    return Summary(
        [
            *results.averages(study),
            *results.quantiles(study),
            *results.beyond_tolerance(study),
            *results.scaled(study),
        ],
        rows=sample(study).rows.tally,
        facts={**facts, "mape_skipped": results.mape_skipped(study)},
        parts={"largest_errors": largest} if largest else {},
        notes=results.notes(study),
    )


def _part(error: LargeError) -> tuple[str, Summary]:
    """One large error's summary, named by its line even if it has an ID, since IDs may repeat."""
    name = f"{error.line} ({error.id})" if error.id else str(error.line)
    named = {} if error.id is None else {"id": error.id}
    return name, Summary(error.results, facts={"line": error.line, **named})


def _baselines(study: Study) -> list[Baseline]:
    """The usable baselines. One in time order needs a row with enough rows before it."""
    offered = []
    for name in CONSTANTS:
        learned = learned_constant(study, name)
        offered.append(Baseline.constant(name, learned, intermediate_text(learned.value)))
    if study[COUNT] is not None:
        # Counted lines are not in time order.
        if asked := [setting for setting in (SEASON, WINDOW) if study[setting] is not None]:
            raise Refusal(Message("problem.counts_have_no_order"), setting=asked[0].name)
    else:
        order = "by_time" if study[TIME] else "earlier"
        within = Message(f"baseline_source.{order}{'_in_unit' if study[UNIT] else ''}")
        for name, rows in look_backs(study).items():
            how = Message(f"baseline_is.{name}", count=rows, source=within, rule=Rule.BASELINES)
            offered.append(Baseline(name, "earlier", how, {"looks_back": rows}))
    usable = [one for one in offered if _has_rows(study, one.name)]
    for name, setting in (("seasonal", SEASON), ("moving_average", WINDOW)):
        if study[setting] is not None and all(one.name != name for one in usable):
            message = Message("problem.no_earlier_row", count=study[setting])
            raise Refusal(message, setting=setting.name)
    return usable


def _has_rows(study: Study, name: str) -> bool:
    return bool(attempt(sample, alongside(of_model(study, name), study)))


@derived
def _plan(study: Study) -> Plan:
    return plans.of_rows(study, sample(study).rows)


def _metric_groups(study: Study) -> list[MetricGroup]:
    return [_AVERAGES, _QUANTILES, _LARGEST, *([] if study[TOLERANCE] is None else [_BEYOND])]


_AVERAGES = MetricGroup(
    [metric for metric in PLAIN if metric is not PLAIN.beyond_tolerance],
    lambda study: [*results.averages(study), *results.scaled(study)],
    _plan,
    lambda study: resampling.average_inputs(sample(study).errors),
)
_QUANTILES = MetricGroup(
    INTERPOLATED.values(),
    lambda study: [one for one in results.quantiles(study) if one.metric is not MAX_AE],
    _plan,
    lambda study: resampling.quantile_values(sample(study).errors),
    influence=lambda study, one: resampling.quantile_influence(
        sample(study).errors, one.metric.key
    ),
)
_LARGEST = MetricGroup([MAX_AE], lambda study: [largest_error(sample(study).errors)], _plan, None)
_BEYOND = MetricGroup(
    [PLAIN.beyond_tolerance],
    results.beyond_tolerance,
    _plan,
    lambda study: resampling.tolerance_inputs(sample(study).errors, study[TOLERANCE] or 0.0),
    strata=lambda study: rows_beyond(sample(study).errors, study[TOLERANCE] or 0.0),
)

EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=lambda study: Summary([], sample(study).rows.tally),
    metric_groups=_metric_groups,
    headline=("mae", "rmse", "bias", "mape", "r2", "beyond_tolerance"),
    baselines=_baselines,
    cautions=cautions,
    rows=lambda study: sample(study).rows,
    column_roles=column_roles,
    model_columns=lambda study: roles(study).predicted,
)
