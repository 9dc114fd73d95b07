"""The table of all thresholds, and the decision rule to deploy."""

from metrics_core import progress
from metrics_core.formula.numbers import full_text
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.choice import FLAG_NOTHING, Choice, allowed
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, attempt
from metrics_core.study.facets import COMBINED, is_combined
from metrics_core.study.rows import UNIT
from metrics_core.study.split import PART, VALIDATION, split_column
from metrics_core.tasks.binary.decisions import choosing, outcomes
from metrics_core.tasks.binary.decisions.choosing import limits
from metrics_core.tasks.binary.decisions.ledgers import costs_given, has_costs, ledger
from metrics_core.tasks.binary.options import CHOOSE
from metrics_core.tasks.binary.sample import (
    aggregation,
    all_roles,
    has_scores,
    labels,
    roles,
    sample,
    sweep,
)
from metrics_core.tasks.binary.scores import score_formula
from metrics_core.tasks.binary.threshold import comparison, signed_threshold

_COLUMNS = (
    *("tp", "fp", "fn", "tn", "alerts", "alert_rate"),
    *("precision", "recall", "fpr", "f1", "youden", "lift"),
)
# Wherever a fitted probability is computed again, a row at the threshold must stay flagged.
_ROUNDING = 1 - 1e-9


def parts(study: Study) -> dict[str, Study]:
    """The choosing part, if it is in use, and then the reported part. Empty without a split."""
    split = split_column(study)
    if split is None:
        return {}
    reported = {split.reported: study.facet(part="") if study[PART] else study}
    # Training rows often have no scores, so they are left alone until a choice is asked for.
    if split.choosing == VALIDATION or (split.choosing and study[CHOOSE]):
        return {split.choosing: choosing.rows_chosen_on(study), **reported}
    return reported


def first_part(study: Study) -> Study:
    """The rows of the first of the `parts`, or all rows if there is no split."""
    return next(iter(parts(study).values()), study)


def by_part(study: Study, signed_score: float) -> dict[str, Summary]:
    """The results of each part of the split at one signed score."""
    return {
        name: Summary(
            outcomes.outcome(rows, signed_score),
            rows=sample(rows).tally,
            counts=sweep(rows).at_signed_score(signed_score),
            notes=outcomes.cost_notes(rows),
        )
        for name, rows in (parts(study) or {"all": study}).items()
    }


def all_thresholds(study: Study) -> dict[str, list[object]]:
    """A table from flagging nothing through every distinct score, with None for undefined."""
    _require_scores(study)
    columns: dict[str, list[object]] = {}
    keys = [*_COLUMNS, "cost"] if has_costs(study) else _COLUMNS
    for name, rows in (parts(study) or {"": study}).items():
        signed_scores = sweep(rows).signed_scores()
        tallies = ledger(rows).at([FLAG_NOTHING, *signed_scores])
        if name:
            columns.setdefault("part", []).extend([name] * (len(signed_scores) + 1))
        columns.setdefault("threshold", []).extend([None, *map(sweep(rows).orient, signed_scores)])
        for done, key in enumerate(keys):
            progress.report("tabulating", done / len(keys))
            columns.setdefault(key, []).extend(tallies.values(key))
        if limits(study):
            columns.setdefault("allowed", []).extend(map(int, allowed(tallies, limits(rows))))
    return columns


def rule(study: Study) -> dict[str, object]:
    """The threshold in force, with all that is needed to apply it and how it was chosen."""
    _require_scores(study)
    signed_score, score = signed_threshold(study), roles(study).scores[0].name
    cut = choosing.threshold_of(study, signed_score)
    sign = "<=" if sweep(study).lower_is_positive else ">="
    record: dict[str, object] = {"score": score, "comparison": sign, "threshold": cut}
    if is_combined(study):
        return _rule_with_choice(study, _of_combination(study, record, cut))
    if sample(study).units:
        record |= {"unit": study[UNIT], "aggregate": aggregation(study)}
    score = flagged_quantity(study)
    condition = "false" if cut is None else f"{score} {sign} {full_text(cut)}"
    if cut is not None and (strict := comparison(study, cut))[0] in "<>":
        condition = " ".join([score, *strict])
    return _rule_with_choice(study, {"flag_if": condition, **record})


def flagged_quantity(study: Study) -> str:
    """What the threshold is applied to, such as `score` or `max(score)`."""
    score = score_formula(study, all_roles(study), roles(study).scores[0])
    return f"{aggregation(study)}({score})" if sample(study).units else score


def _of_combination(
    study: Study, record: dict[str, object], cut: float | None
) -> dict[str, object]:
    # Imported here, so that the Threshold tab opens without it.
    from metrics_core.tasks.binary.combination.findings import Combination, combination

    findings = combination(study)
    assert isinstance(findings, Combination)
    probability = f"1 / (1 + exp(-({findings.logit(full_text, ' * ')})))"
    condition = "false" if cut is None else f"{probability} >= {full_text(cut * _ROUNDING)}"
    return {"flag_if": condition, **record, "score": COMBINED}


def _rule_with_choice(study: Study, condition: dict[str, object]) -> dict[str, object]:
    record = {**condition, "positive": labels(study)[0].positive}
    record |= {cost.name: given for cost, given in costs_given(study).items()}
    if reweighting := sample(study).reweighting:
        record["weighted_to_prevalence"] = float(reweighting.target.prevalence)
    choice = attempt(choosing.chosen, study)
    is_chosen = choice is not None and choice.signed_score == signed_threshold(study)
    return {**record, "choice": choice_facts(study, choice) if choice and is_chosen else None}


def choice_facts(study: Study, choice: Choice) -> dict[str, object]:
    split = split_column(study)
    return {
        "objective": study[CHOOSE],
        "limits": {
            f"{'min' if limit.is_minimum else 'max'}_{limit.name}": float(
                limit.per_day(limit.bound)
            )
            for limit in limits(study)
        },
        "threshold": choosing.threshold_of(study, choice.signed_score),
        "chosen_on": split.choosing if split else "all",
        "optimistic": split is None,
        "equally_good": [choosing.threshold_of(study, cut) for cut in choice.equally_good],
        "more_equally_good": choice.more,
    }


def _require_scores(study: Study) -> None:
    if not has_scores(study):
        raise Refusal(Message("problem.needs_scores"))
