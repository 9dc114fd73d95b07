"""Compares the first model with predictions that need no model (rule 25)."""

from metrics_core.inference.comparisons import compare, holm_adjusted_across, on_shared_rows
from metrics_core.inference.evaluator import Baseline, Evaluator, Keys
from metrics_core.inference.models import Evaluated, Model, groups_to_resample, models, results_of
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_columns
from metrics_core.study.facets import BASELINE_COLUMN, of_model


@derived
def evaluated_baselines(
    study: Study, evaluator: Evaluator, keys: Keys, with_intervals: bool
) -> list[Evaluated]:
    """Each baseline on the rows that it shares with the first model, and their differences."""
    first, evaluated = models(study, evaluator)[0], []
    for model, baseline in baseline_models(study, evaluator):
        shared = on_shared_rows(evaluator, study, model.study)[1]
        among = groups_to_resample(
            baseline.metric_groups or evaluator.metric_groups(model.study), keys
        )
        about = Summary(
            [],
            facts={"source": baseline.source, **baseline.facts},
            notes=[baseline.description],
            comparisons=[compare(evaluator, first, model, keys, with_intervals, among)],
        )
        summary = results_of(shared, evaluator, keys, among if with_intervals else ())
        evaluated.append(Evaluated(model.name, model.title, shared, summary.joined(about)))
    return holm_adjusted_across(evaluated)


def baseline_models(study: Study, evaluator: Evaluator) -> list[tuple[Model, Baseline]]:
    """The task's own baselines, then the columns that the user named."""
    listed = [
        (Model(one.name, Message(f"baseline.{one.name}"), of_model(study, one.name)), one)
        for one in evaluator.baselines(study)
    ]
    if study[BASELINE_COLUMN] and evaluator.rows(study) is None:
        raise Refusal(Message("problem.needs_rows"), setting=BASELINE_COLUMN.name)
    # All the columns of a model that has several stand for it once.
    columns = chosen_columns(study, BASELINE_COLUMN)
    for column in {evaluator.model_name(study, one) or one: one for one in columns}.values():
        model = Model.of_column(study, column, name=evaluator.model_name(study, column))
        if any(model.name == other.name for other, _ in listed):
            model = model._replace(name=f"{model.name} ({column.index + 1})")
        description = Message("baseline_is.column", column=column.name, rule=Rule.BASELINES)
        listed.append((model, Baseline(model.name, "column", description, {})))
    return listed
