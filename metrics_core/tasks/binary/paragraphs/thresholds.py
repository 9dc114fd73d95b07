"""Each model's threshold in words: its rule, where it came from, and how far it would vary."""

import math
from collections.abc import Iterator, Sequence

from metrics_core.formula.numbers import full_text
from metrics_core.inference.models import Evaluated, Model
from metrics_core.inference.options import RESAMPLES, SEED
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.facets import is_combined
from metrics_core.tasks.binary.decisions.stability import stability
from metrics_core.tasks.binary.options import THRESHOLD_INTERVAL
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.tasks.binary.page.table_notes import origin_note, rule_text
from metrics_core.tasks.binary.sample import all_roles, roles
from metrics_core.tasks.binary.scores import confidence_in, score_formula
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.result_text import with_minus
from metrics_core.views.translator import Translator


def origin(study: Study) -> str:
    """Where the threshold came from, as a key under `methods.threshold.`."""
    return origin_note(study).key.rpartition(".")[2] if from_scores(study) else "unknown"


def by_origin(estimates: Estimates) -> dict[str, list[Model]]:
    grouped: dict[str, list[Model]] = {}
    for model in estimates.models:
        grouped.setdefault(origin(model.study), []).append(model)
    return grouped


def rule(estimates: Estimates, model: Model | Evaluated) -> str:
    """Such as "s100b ≥ 0.22"."""
    study, t, name = model.study, estimates.prose.t, estimates.name(model)
    if math.isinf(threshold(study)):
        return t("methods.rule.nothing", name=name)
    if is_combined(study):
        name = t("methods.rule.probability")
    elif name == t("prose.the_model"):
        name = _converted(study, t) or t("methods.rule.score")
    else:
        name = _converted(study, t) or name
    return f"{name} {rule_text(study).replace(' -', ' −')}"


def origins(estimates: Estimates) -> Iterator[str]:
    """For each origin, a sentence with the rules of the models whose thresholds have it."""
    prose, t = estimates.prose, estimates.prose.t
    for kind, listed in by_origin(estimates).items():
        if kind == "unknown":
            yield t("methods.threshold.unknown", names=estimates.names(listed))
            continue
        params = origin_note(listed[0].study).params
        said = t(f"methods.threshold.{kind}", count=len(listed), **params)
        if len(listed) <= MOST_LISTED:
            said = prose.bracketed(said, *_rules(estimates, listed))
        elif len(listed) < len(estimates.models):
            said = prose.bracketed(said, estimates.names(listed))
        yield prose.sentence(said, t("methods.threshold.optimistic") if kind == "all" else "")


def methods_of_interval(estimates: Estimates) -> str:
    study = estimates.study
    if not study[THRESHOLD_INTERVAL]:
        return ""
    return estimates.prose.t(
        "methods.threshold.interval", resamples=study[RESAMPLES], seed=study[SEED]
    )


def interval(estimates: Estimates, model: Evaluated) -> str:
    """A sentence on the chosen threshold's interval, if that was asked for and has both ends."""
    prose, own = estimates.prose, stability(model.study)
    if (
        own is None
        or own.interval.bounds is None
        or not all(map(math.isfinite, own.interval.bounds))
    ):
        return ""
    low, high = (_end_text(end) for end in own.interval.bounds)
    about = {
        "name": estimates.name(model),
        "percent": own.interval.percent,
        "low": low,
        "high": high,
    }
    means = [
        prose.t(
            "results.mean",
            metric=prose.metric(one.metric),
            value=prose.number(one.metric, one.mean),
        )
        for one in own.left_out.values()
        if one.mean is not None
    ]
    left_out = prose.t("results.left_out", means=prose.clauses(means)) if means else ""
    return prose.sentence(prose.t("results.threshold_interval", **about), left_out)


def cautions(listed: Sequence[Model]) -> list[Message]:
    """That a default threshold was not chosen for these data, which no other note says."""
    unset = [model.title for model in listed if origin(model.study) == "default"]
    key = "report.caution.default_threshold" + ("s" if listed[1:] else "")
    return [Message(key, names=unset)] if unset else []


def _rules(estimates: Estimates, listed: Sequence[Model]) -> Iterator[str]:
    flagging = [one for one in listed if not math.isinf(threshold(one.study))]
    if flagging:
        rules = estimates.prose.commas(rule(estimates, one) for one in flagging)
        yield estimates.prose.t("methods.rule.positive", rules=rules)
    yield from (rule(estimates, one) for one in listed if one not in flagging)


def _end_text(value: float) -> str:
    """An interval's end lies between two scores, so four digits say all that is known of it.

    >>> [_end_text(x) for x in (9.55325, -2.0, 123456.7)]
    ['9.553', '−2', '123457']
    """
    return with_minus(full_text(float(f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}")))


def _converted(study: Study, t: Translator) -> str:
    """What the threshold applies to, such as "risk / 100", if that is not the column as it is."""
    column, every = roles(study).scores[0], all_roles(study)
    if column == every.scores[0] and confidence_in(study, every):
        return t("methods.rule.positive_probability")
    formula = score_formula(study, every, column)
    return "" if formula == column.name else formula.replace("1 - ", "1 − ", 1)
