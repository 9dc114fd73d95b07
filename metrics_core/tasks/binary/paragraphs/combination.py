"""The combined model in words: how it was made, its equation, and its tests."""

from collections.abc import Iterator, Mapping

from metrics_core.formula import Undefined
from metrics_core.study import Study
from metrics_core.study.facets import is_combined
from metrics_core.study.split import part_name
from metrics_core.tasks.binary.combination.findings import Combination, combination
from metrics_core.tasks.binary.combination.validation import LikelihoodRatioTest
from metrics_core.tasks.binary.options import COMBINE
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.prose import MOST_LISTED, Prose
from metrics_core.views.result_text import with_minus


def fit_of(study: Study) -> Combination | Undefined | None:
    return combination(study) if study[COMBINE] else None


def methods(estimates: Estimates) -> Iterator[str]:
    t, fit = estimates.prose.t, fit_of(estimates.study)
    if not isinstance(fit, Combination):
        return
    markers = estimates.names([one for one in estimates.models if not is_combined(one.study)])
    if fit.part is None:
        yield t("methods.combination.fitted", markers=markers)
    else:
        yield t("methods.combination.on_part", markers=markers, part=part_name(fit.part))
    for note in fit.notes:
        if note.key == "combination.at_limits":
            yield t("methods.combination.at_limits", **note.params)
    if fit.part is not None:
        return
    if folds := fit.cross_validation:
        yield t("methods.combination.validated", folds=len(folds.aucs), seed=folds.seed)
    yield t("methods.combination.tested" if fit.tests else "methods.combination.untested")


def equation(estimates: Estimates) -> str:
    """A sentence with the fitted equation, or the reason why there is none."""
    prose, fit = estimates.prose, fit_of(estimates.study)
    if not isinstance(fit, Combination):
        return "" if fit is None else prose.t.say(fit.cause)
    terms = [_coefficient(fit.intercept.coefficient, prose)]
    for term in fit.terms.values():
        sign = "−" if term.coefficient < 0 else "+"
        terms.append(f"{sign} {_coefficient(abs(term.coefficient), prose)} × {term.variable}")
    return prose.t("results.combination.equation", equation="logit(P) = " + " ".join(terms))


def value(estimates: Estimates, *, in_full: bool) -> str:
    """A clause on the main metric of a combination that is judged on the rows of its fit."""
    prose, fit, nested = estimates.prose, fit_of(estimates.study), estimates.evaluated(nested=True)
    if not nested or not isinstance(fit, Combination):
        return ""
    marked = () if in_full else (prose.t("conclusion.optimistic"),)
    own = prose.estimate(nested[0].summary, estimates.metric.key, *marked)
    said = [estimates.values(estimates.metric, nested, [own])]
    if folds := fit.cross_validation:
        mean = prose.statistic(folds.mean)
        said.append(prose.t("results.combination.validated", folds=len(folds.aucs), value=mean))
    return prose.clauses(said)


def tests(estimates: Estimates, *, in_full: bool) -> Iterator[str]:
    """Clauses on the likelihood-ratio tests, which are about the fit and not about the AUC."""
    prose, fit = estimates.prose, fit_of(estimates.study)
    if not isinstance(fit, Combination):
        return
    better = {name: test for name, test in fit.tests.items() if test.p < prose.alpha}
    others = {name: test for name, test in fit.tests.items() if name not in better}
    if better:
        yield _clause("better", better, prose, in_full)
    if others:
        yield _clause("but_not" if better else "not_shown", others, prose, in_full)


def _clause(
    kind: str, tested: Mapping[str, LikelihoodRatioTest], prose: Prose, in_full: bool
) -> str:
    key, count = f"results.combination.{kind}", len(tested)
    if count > MOST_LISTED or not in_full:
        names = (
            prose.t("results.combination.many", count=count)
            if count > MOST_LISTED
            else prose.listed(tested)
        )
        every = prose.every_p([test.p for test in tested.values()])
        return prose.bracketed(prose.t(key, count=count, names=names), every)
    grounds = {
        name: (prose.t("prose.chi2", value=prose.statistic(test.chi2)), prose.p(test.p))
        for name, test in tested.items()
    }
    if count == 1:
        ((name, own),) = grounds.items()
        return prose.bracketed(prose.t(key, count=1, names=name), *own)
    names = prose.listed(prose.bracketed(name, *own) for name, own in grounds.items())
    return prose.t(key, count=count, names=names)


def _coefficient(value: float, prose: Prose) -> str:
    """Three decimals, or three digits where a marker's large unit makes it small."""
    return with_minus(f"{value:#.3g}") if 0 < abs(value) < 0.1 else prose.statistic(value)
