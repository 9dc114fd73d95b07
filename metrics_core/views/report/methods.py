"""A paragraph for the methods section of a paper. It needs no interval to have been computed."""

from collections.abc import Iterator
from itertools import starmap

from metrics_core.formula.metric import Method
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import options
from metrics_core.inference.baselines import baseline_models
from metrics_core.inference.comparisons import MCNEMAR_AMONG
from metrics_core.inference.groups import named_members
from metrics_core.inference.heterogeneity import KEY as BETWEEN_GROUPS
from metrics_core.inference.intervals import linearises, method_of
from metrics_core.inference.parts import both_parts
from metrics_core.inference.plans import main_plan
from metrics_core.inference.scarcity import ENOUGH
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.columns import chosen_column
from metrics_core.study.facets import COMMON_ROWS, FOLD, GROUP
from metrics_core.study.rows import UNIT, WEIGHT, RowCount, rows_in_lines
from metrics_core.study.settings import Setting
from metrics_core.study.split import part_in_use, part_name, split_column
from metrics_core.study.time_options import EVERY
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.manifest import VERSION
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def methods(subject: Subject, t: Translator) -> str:
    estimates = subject.estimates(t)
    sentences = [
        *sample_sentences(subject, estimates, in_detail=False),
        *(_design(estimates) if subject.has_table else ()),
        *subject.task.outline().methods(estimates),
        *_intervals(estimates),
        *_comparisons(estimates),
        *_baselines(estimates),
        *_groups(estimates),
        _level(estimates),
        t("methods.software", version=VERSION),
    ]
    return t.paragraph(sentences)


def sample_sentences(
    subject: Subject, estimates: Estimates, *, in_detail: bool = True
) -> Iterator[str]:
    """How many rows there were, by model where they differ, and `in_detail` of which kinds."""
    prose, t, sizes = estimates.prose, estimates.prose.t, list(estimates.sizes())
    kinds = subject.task.outline().narration.kinds if in_detail else lambda *_: ""

    def sized(study: Study, size: int) -> str:
        return prose.bracketed(t("prose.rows", count=size), kinds(study, t))

    def in_part(part: str, rows: Study) -> str:
        own = sorted({size for _, size, _ in estimates._replace(study=rows).sizes()})
        size = t("prose.row_range", low=own[0], high=own[-1]) if own[1:] else sized(rows, own[0])
        return t("methods.rows_in", part=part_name(part), rows=size)

    if len(parts := both_parts(estimates.study, estimates.evaluator)) > 1:
        yield t("methods.rows_by_part", each=prose.clauses([*starmap(in_part, parts.items())]))
    elif len({(size, positives) for _, size, positives in sizes}) > 1:
        if len(sizes) > MOST_LISTED:
            counts = [size for _, size, _ in sizes]
            yield t("methods.rows_vary", low=min(counts), high=max(counts))
        else:
            each = (
                t("methods.rows_of", name=estimates.name(m), rows=sized(m.study, n))
                for m, n, _ in sizes
            )
            yield t("methods.rows_by_model", each=prose.commas(each))
    elif sizes and (detail := kinds(estimates.study, t)):
        yield t("results.rows", count=sizes[0][1], kinds=detail)
    elif sizes:
        yield t("methods.rows", count=sizes[0][1])
    elif detail := kinds(estimates.study, t):
        yield t("results.counts", kinds=detail)


def column_name(study: Study, role: Setting[str | None]) -> str:
    """The name of a role's column, which the setting may give by its number."""
    column = chosen_column(study, role)
    return column.name if column else ""


def reported_baselines(estimates: Estimates) -> dict[str, str]:
    """The names in prose of the baselines that have the main metric, by their keys.

    A constant's AUC is 0.5, which the test against chance deals with.
    """
    study, evaluator, key = estimates.study, estimates.evaluator, estimates.metric.key
    return {
        model.name: estimates.prose.name(model.title)
        for model, baseline in (
            baseline_models(study, evaluator) if options.wants_baselines(study) else ()
        )
        if (key != "auc" or baseline.source == "column")
        and any(
            one.has_any((key,))
            for one in baseline.metric_groups or evaluator.metric_groups(model.study)
        )
    }


def _design(estimates: Estimates) -> Iterator[str]:
    study, t, evaluator = estimates.study, estimates.prose.t, estimates.evaluator
    tally, is_common = (
        evaluator.describe(study).rows,
        study[COMMON_ROWS] and bool(estimates.models[1:]),
    )
    if is_common:
        yield t("methods.common_rows")
    if len({size for _, size, _ in estimates.sizes()}) > 1:
        yield t("methods.own_rows")
    elif tally and (left_out := _left_out(estimates, tally)):
        yield t(
            "methods.left_out_weighted" if study[WEIGHT] else "methods.left_out",
            count=left_out,
        )
    if split := evaluator.rows(study) and split_column(study):
        yield t("methods.split_by_date", day=split.test_from) if split.test_from else ""
        yield t("methods.split", part=part_name(part_in_use(study)))
    if study[WEIGHT]:
        yield t("methods.weighted", column=column_name(study, WEIGHT))
    if (plan := main_plan(study, evaluator)).drawn == "units":
        yield t("methods.units", column=column_name(study, UNIT), count=plan.size)
    elif column := column_name(study, UNIT):
        yield t("methods.unit_column", column=column)
    if folds := named_members(study, evaluator, FOLD)[0]:
        yield t("methods.folds", column=column_name(study, FOLD), count=len(folds))


def _left_out(estimates: Estimates, reported: RowCount) -> int:
    """How many rows were left out of all the parts whose sizes the paragraph gives."""
    study, evaluator = estimates.study, estimates.evaluator
    parts = list(filter(None, map(evaluator.rows, both_parts(study, evaluator).values())))
    if len(parts) < 2:
        return reported.left_out
    # A row whose part is unknown is counted in both.
    in_both = sorted(set(parts[0].dropped).intersection(parts[1].dropped))
    return sum(part.left_out for part in parts) - rows_in_lines(study, in_both)


def _intervals(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    if not study[options.INTERVALS] or (plan := main_plan(study, estimates.evaluator)).obstacle:
        return
    # Of several models, the proportions beside the main metric are given without intervals.
    bounded = (estimates.metric.key, *estimates.in_table) if estimates.models[1:] else None
    used = {
        method
        for key, method in _methods_by_key(estimates, study).items()
        if method != "wilson" or bounded is None or key in bounded
    }
    forms = {
        "delong": "delong",
        "wilson": study[options.PROPORTIONS],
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
    is_sampled = bool(used - {*forms, None})
    key = "bootstrap_only" if not closed else "intervals" if is_sampled else "closed_only"
    percent = intermediate_text(100 * study[options.LEVEL])
    yield t(
        f"methods.{key}",
        percent=percent,
        closed=estimates.prose.clauses(closed),
        bootstrap=otherwise,
    )
    if is_linearised and is_sampled:
        drawn = Message(f"drawn.{plan.drawn}")
        yield t("methods.scarce", fewest=ENOUGH, drawn=drawn, bootstrap=bootstrap)


def _comparisons(estimates: Estimates) -> Iterator[str]:
    study, prose, t = estimates.study, estimates.prose, estimates.prose.t
    first, *others = (
        one for one in estimates.models if not estimates.evaluator.why_untested(one.study)
    )
    if not others:
        return
    pairs = "all_pairs" if study[options.ALL_PAIRS] and others[1:] else "against_first"
    names = {"first": estimates.name(first), "others": estimates.names(others)}
    tests = _tests(estimates)
    said = t(f"methods.{pairs}", **names, every=estimates.names([first, *others]))
    yield prose.sentence(
        t("methods.by_tests", pairs=said, tests=prose.clauses(tests)) if tests else said
    )
    if len({size for _, size, _ in estimates.sizes()}) > 1:
        yield t("methods.shared_rows")
    if tests and others[1:]:
        yield t("methods.holm")
    yield (by_interval := _by_interval(estimates))
    yield t("methods.unadjusted") if by_interval and others[1:] else ""


def _by_interval(estimates: Estimates) -> str:
    """How a difference in the main metric is judged, if it has no test."""
    study = estimates.study
    if not study[options.INTERVALS] or estimates.metric.key in _tested_keys(estimates):
        return ""
    method = (
        "linearised" if linearises(study, main_plan(study, estimates.evaluator)) else "bootstrap"
    )
    return estimates.prose.t(
        f"methods.paired_{method}", metric=estimates.prose.metric(estimates.metric)
    )


def _tested_keys(estimates: Estimates) -> dict[str, str]:
    """The name of the test of each metric that has one."""
    first, *others = (_methods_by_key(estimates, one.study) for one in estimates.models)
    is_plain = main_plan(estimates.study, estimates.evaluator).is_plain
    tests = {key: "mcnemar" for key in first if key in MCNEMAR_AMONG and is_plain}
    shared = [key for key in first if not others or any(key in one for one in others)]
    return {key: "delong" for key in shared if first[key] == "delong"} | tests


def _tests(estimates: Estimates) -> list[str]:
    groups, by_test = estimates.evaluator.metric_groups(estimates.study), dict[str, list[str]]()
    metrics = {metric.key: metric for group in groups for metric in group.metrics}
    for key, test in _tested_keys(estimates).items():
        if key in estimates.keys:
            by_test.setdefault(test, []).append(estimates.prose.metric(metrics[key]))
    return [
        estimates.prose.t(f"methods.{test}_test", metrics=estimates.prose.listed(names))
        for test, names in by_test.items()
    ]


def _baselines(estimates: Estimates) -> Iterator[str]:
    t, study = estimates.prose.t, estimates.study
    if reported := reported_baselines(estimates):
        name = estimates.name(estimates.models[0])
        yield t("methods.baselines", name=name, baselines=estimates.prose.listed(reported.values()))
        if any(
            one.name in reported and one.source == "evaluated"
            for one in estimates.evaluator.baselines(study)
        ):
            yield t("methods.baselines_evaluated")
        if (
            not estimates.models[1:]
            and _tested_keys(estimates).get(estimates.metric.key) == "mcnemar"
        ):
            yield t(
                "methods.tests",
                tests=t("methods.mcnemar_test", metrics=estimates.prose.metric(estimates.metric)),
            )
        yield "" if estimates.models[1:] else _by_interval(estimates)


def _groups(estimates: Estimates) -> Iterator[str]:
    study, t = estimates.study, estimates.prose.t
    if study[GROUP]:
        kind = "planned" if study[options.PLANNED] else "exploratory"
        yield t(f"methods.groups.{kind}", column=column_name(study, GROUP))
        is_tested = (
            study[options.INTERVALS] and _tested_keys(estimates).get(BETWEEN_GROUPS) == "delong"
        )
        if is_tested and len(named_members(study, estimates.evaluator, GROUP)[0]) > 1:
            yield t("methods.between_groups")
    if study[EVERY]:
        yield t(f"methods.periods.{study[EVERY]}")


def _level(estimates: Estimates) -> str:
    """What counts as significant, if anything is tested."""
    tested, t = _tested_keys(estimates), estimates.prose.t
    is_compared = bool(estimates.models[1:] or reported_baselines(estimates))
    has_delong = estimates.metric.key == "auc" and tested.get("auc") == "delong"
    is_against_chance = estimates.study[options.INTERVALS] and has_delong
    said = [t("methods.against_chance")] if is_against_chance else []
    if is_against_chance or (is_compared and tested.keys() & set(estimates.keys)):
        said.append(t("methods.level", alpha=intermediate_text(estimates.prose.alpha)))
    return t.paragraph(said)


def _methods_by_key(estimates: Estimates, study: Study) -> dict[str, Method | None]:
    """The method of the interval of each metric that the paragraphs or the table give."""
    methods = {
        metric.key: method_of(metric, group.plan(study))
        for group in estimates.evaluator.metric_groups(study)
        for metric in group.metrics
    }
    return {key: methods[key] for key in (*estimates.keys, *estimates.in_table) if key in methods}
