"""How intervals, comparisons, baselines and groups are come by, in words. Nothing is resampled."""

from collections.abc import Iterator

from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import options, questions
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.complete import wants_baselines
from metrics_core.inference.evaluator import adapter
from metrics_core.inference.intervals import has_delong
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.study.facets import BASELINE_COLUMN, GROUP
from metrics_core.views.report.outline import Entry
from metrics_core.views.translator import Translator


@derived
def evidence_methods(study: Study, task: str, t: Translator) -> list[str]:
    return [
        *_intervals(study, task, t),
        *_comparisons(study, task, t),
        *_baselines(study, task, t),
        *_groups(study, t),
    ]


def independence(study: Study, task: str, t: Translator) -> Entry:
    if not study[options.INTERVALS]:
        return Entry("chance", t("report.no_intervals"))
    plan = _plan(study, task)
    said = plan.obstacle or Message(f"report.independent.{plan.drawn}", block=plan.block)
    return Entry("chance", t.say(said))


def _plan(study: Study, task: str) -> Plan:
    return adapter(task).families(study)[0].plan(study)


def _has_delong(study: Study, task: str) -> bool:
    return any(has_delong(study, family, "auc") for family in adapter(task).families(study))


def _intervals(study: Study, task: str, t: Translator) -> Iterator[str]:
    if not study[options.INTERVALS] or (plan := _plan(study, task)).obstacle:
        return
    has_wilson = plan.is_plain and any(one.proportions for one in adapter(task).families(study))
    closed = [
        *([t("methods.wilson")] if has_wilson else []),
        *([t("methods.delong")] if _has_delong(study, task) else []),
    ]
    bootstrap = Message(
        "methods.bootstrap",
        drawn=Message(f"methods.drawn.{plan.drawn}", block=plan.block),
        resamples=study[options.RESAMPLES],
        seed=study[options.SEED],
    )
    percent = intermediate_text(100 * study[options.LEVEL])
    key = "methods.intervals" if closed else "methods.bootstrap_only"
    yield t(key, percent=percent, closed=closed, bootstrap=bootstrap)


def _comparisons(study: Study, task: str, t: Translator) -> Iterator[str]:
    first, *others = questions.rivals(study, task)
    if not others:
        return
    yield t("methods.compared", first=first.title, others=[one.title for one in others])
    tests = []
    if all(_has_delong(one.study, task) for one in (first, *others)):
        tests.append(t("methods.delong_test"))
    families = adapter(task).families(study)
    if _plan(study, task).is_plain and any("accuracy" in family.keys for family in families):
        tests.append(t("methods.mcnemar_test"))
    if tests:
        yield t("methods.tests", tests=tests)
        yield t("methods.holm") if len(others) > 1 else ""
    if study[options.INTERVALS]:
        yield t("methods.paired_bootstrap" if tests else "methods.paired_bootstrap_only")


def _baselines(study: Study, task: str, t: Translator) -> Iterator[str]:
    if wants_baselines(study, task):
        found = adapter(task).baselines(study)
        names = [*(t(f"baseline.{one.name}") for one in found), *study[BASELINE_COLUMN]]
        yield t("methods.baselines", baselines=names) if names else ""
        if any(one.source == "evaluated" for one in found):
            yield t("methods.baselines_evaluated")


def _groups(study: Study, t: Translator) -> Iterator[str]:
    if study[GROUP]:
        kind = "planned" if study[options.PLANNED] else "exploratory"
        yield t(f"methods.groups.{kind}", column=study[GROUP])
