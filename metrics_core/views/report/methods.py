"""A paragraph for the methods section of a paper. It needs no interval to have been computed."""

from collections.abc import Iterator

from metrics_core.formula.metric import Method
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import options
from metrics_core.inference.comparisons import MCNEMAR_KEY
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.intervals import linearises, method_of
from metrics_core.inference.models import models
from metrics_core.inference.plans import main_plan
from metrics_core.inference.scarcity import ENOUGH
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.study.facets import BASELINE_COLUMN, GROUP
from metrics_core.study.rows import WEIGHT
from metrics_core.study.split import SPLIT, part_in_use, part_name
from metrics_core.views.report.manifest import VERSION
from metrics_core.views.report.outline import Entry
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def methods(subject: Subject, t: Translator) -> str:
    sentences = [
        *_rows(subject, t),
        *subject.task.outline().methods(subject.study, t),
        *evidence_methods(subject.study, subject.task.evaluator(), t),
        t("methods.software", version=VERSION),
    ]
    return t.paragraph(sentences)


def _rows(subject: Subject, t: Translator) -> Iterator[str]:
    study, tally = subject.study, subject.task.evaluator().describe(subject.study).rows
    if tally:
        yield t("methods.rows", count=tally.used)
    if not subject.has_table:
        return
    if tally and tally.left_out:
        yield t("methods.left_out", count=tally.left_out)
    if study[SPLIT]:
        yield t("methods.split", part=part_name(part_in_use(study)))
    if study[WEIGHT]:
        yield t("note.weighted", column=study[WEIGHT])


@derived
def evidence_methods(study: Study, evaluator: Evaluator, t: Translator) -> list[str]:
    return [
        *_intervals(study, evaluator, t),
        *_comparisons(study, evaluator, t),
        *_baselines(study, evaluator, t),
        *_groups(study, t),
    ]


def independence(study: Study, evaluator: Evaluator, t: Translator) -> Entry:
    if not study[options.INTERVALS]:
        return Entry("chance", t("report.no_intervals"))
    plan = main_plan(study, evaluator)
    said = plan.obstacle or Message(f"report.independent.{plan.drawn}", block=plan.block)
    return Entry("chance", t.say(said))


def _intervals(study: Study, evaluator: Evaluator, t: Translator) -> Iterator[str]:
    if not study[options.INTERVALS] or (plan := main_plan(study, evaluator)).obstacle:
        return
    used = _methods_used(study, evaluator)
    forms = {
        "wilson": study[options.PROPORTIONS],
        "delong": "delong",
        "log": "log",
        "woolf": "woolf",
    }
    closed = [t(f"methods.{name}") for method, name in forms.items() if method in used]
    bootstrap = otherwise = Message(
        "methods.bootstrap",
        drawn=Message(f"methods.drawn.{plan.drawn}", block=plan.block),
        resamples=study[options.RESAMPLES],
        seed=study[options.SEED],
    )
    if is_linearised := linearises(study, plan):
        summed = Message(f"methods.summed.{plan.drawn}", block=plan.block)
        otherwise = Message("methods.linearised", drawn=summed)
    percent = intermediate_text(100 * study[options.LEVEL])
    key = "methods.intervals" if closed else "methods.bootstrap_only"
    yield t(key, percent=percent, closed=closed, bootstrap=otherwise)
    if is_linearised:
        drawn = Message(f"drawn.{plan.drawn}")
        yield t("methods.scarce", fewest=ENOUGH, drawn=drawn, bootstrap=bootstrap)


def _comparisons(study: Study, evaluator: Evaluator, t: Translator) -> Iterator[str]:
    first, *others = models(study, evaluator)
    if not others:
        return
    yield t("methods.compared", first=first.title, others=[one.title for one in others])
    tests = []
    if all("delong" in _methods_used(one.study, evaluator) for one in (first, *others)):
        tests.append(t("methods.delong_test"))
    has_accuracy = any(group.has_any((MCNEMAR_KEY,)) for group in evaluator.metric_groups(study))
    if has_accuracy and main_plan(study, evaluator).is_plain:
        tests.append(t("methods.mcnemar_test"))
    if tests:
        yield t("methods.tests", tests=tests)
        yield t("methods.holm") if len(others) > 1 else ""
    if study[options.INTERVALS]:
        method = "linearised" if linearises(study, main_plan(study, evaluator)) else "bootstrap"
        yield t(f"methods.paired_{method}" if tests else f"methods.paired_{method}_only")


def _baselines(study: Study, evaluator: Evaluator, t: Translator) -> Iterator[str]:
    if options.wants_baselines(study):
        baselines = evaluator.baselines(study)
        names = [*(t(f"baseline.{one.name}") for one in baselines), *study[BASELINE_COLUMN]]
        yield t("methods.baselines", baselines=names) if names else ""
        if any(one.source == "evaluated" for one in baselines):
            yield t("methods.baselines_evaluated")


def _groups(study: Study, t: Translator) -> Iterator[str]:
    if study[GROUP]:
        kind = "planned" if study[options.PLANNED] else "exploratory"
        yield t(f"methods.groups.{kind}", column=study[GROUP])


def _methods_used(study: Study, evaluator: Evaluator) -> set[Method | None]:
    groups = evaluator.metric_groups(study)
    return {method_of(metric, group.plan(study)) for group in groups for metric in group.metrics}
