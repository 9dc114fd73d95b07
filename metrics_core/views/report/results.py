"""A paragraph for the results section of a paper, and the conclusion that a report opens on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics_core.inference.folds import over_folds
from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.heterogeneity import KEY as BETWEEN_GROUPS
from metrics_core.inference.heterogeneity import heterogeneity
from metrics_core.inference.models import Evaluated, evaluated_models, ranked
from metrics_core.inference.options import INTERVALS, PLANNED
from metrics_core.inference.parts import both_parts
from metrics_core.reading.values import cells
from metrics_core.study.facets import GROUP
from metrics_core.study.split import part_in_use, part_name, split_column
from metrics_core.views.report import differences
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.methods import column_name, reported_baselines, sample_sentences
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def results(subject: Subject, t: Translator) -> str:
    estimates, narration = subject.estimates(t), subject.task.outline().narration
    sentence, key = estimates.prose.sentence, estimates.metric.key
    tests = [
        sentence(
            *differences.clauses(estimates.comparisons, one, estimates.prose, in_full=one == key)
        )
        for one in dict.fromkeys((key, *narration.compared))
        if one == key or _has_tests(estimates, one)
    ]
    sentences = [
        *sample_sentences(subject, estimates),
        *_on_the_other_part(estimates),
        sentence(_on_the_reported_part(estimates, _main_values(estimates, estimates.evaluated()))),
        _against_chance(estimates),
        *_over_folds(estimates),
        *(narration.details or _other_metrics)(estimates),
        *tests,
        *narration.of_fits(estimates, True),
        _against_baselines(estimates, in_full=True),
        *_by_group(estimates),
        *narration.caveats(estimates),
    ]
    return t.paragraph(sentences)


def conclusion(subject: Subject, t: Translator) -> str:
    """At most three sentences on the main metric: its value, its tests, and one more fact."""
    estimates, narration = subject.estimates(t), subject.task.outline().narration
    listed, prose = estimates.evaluated(), estimates.prose
    baselines = _against_baselines(estimates, in_full=False)
    if listed[1:]:
        tests = [
            *differences.clauses(estimates.comparisons, estimates.metric.key, prose, in_full=False)
        ]
        value, tested = (
            _best(estimates, listed),
            prose.sentence(*tests or [t("conclusion.untested")]),
        )
        rest = [tested, *narration.of_fits(estimates, False), baselines]
    else:
        gist = narration.gist(estimates) if narration.gist else "".join(_other_metrics(estimates))
        value, rest = _main_values(estimates, listed), [baselines, gist]
    first = prose.sentence(_on_these_rows(subject, estimates, value))
    return t.paragraph([first, *[one for one in rest if one][:2]])


def _on_these_rows(subject: Subject, estimates: Estimates, clause: str) -> str:
    t, sizes = estimates.prose.t, {size for _, size, _ in estimates.sizes()}
    if len(sizes) != 1:
        return _on_the_reported_part(estimates, clause)
    queries = estimates.evaluator.describe(estimates.study).facts.get("query_count")
    if isinstance(queries, int) and queries > 1:
        return t("conclusion.on_queries", count=queries, clause=clause)
    if subject.has_table and split_column(estimates.study):
        part = part_name(part_in_use(estimates.study))
        return t("conclusion.on_part", part=part, count=sizes.pop(), clause=clause)
    return t("conclusion.on_rows", count=sizes.pop(), clause=clause)


def _main_values(estimates: Estimates, listed: Sequence[Evaluated]) -> str:
    """A clause with each model's main metric or, for many, with its range."""
    prose, key = estimates.prose, estimates.metric.key
    if len(listed) > MOST_LISTED or not ranked(listed, key):
        return _range(estimates, listed)
    texts = []
    for one in listed:
        chance = one.summary.against_chance.get(key) if not listed[1:] else None
        against = prose.t("results.against_chance", p=prose.p(chance.p)) if chance else ""
        texts.append(prose.estimate(one.summary, key, against))
    return estimates.values(estimates.metric, listed, texts)


def _against_chance(estimates: Estimates) -> str:
    """Several models' tests against an AUC of 0.5. A single model's stands beside its value."""
    prose, listed, said = estimates.prose, estimates.evaluated(), []
    tests = [(one, test.p) for one in listed if (test := one.summary.against_chance.get("auc"))]
    for kind, is_shown in (("shown", True), ("not_shown", False)):
        own = [(one, p) for one, p in tests if (p < prose.alpha) == is_shown]
        if own and listed[1:] and estimates.metric.key == "auc":
            which = "all" if len(own) == len(listed) else "some"
            names = estimates.names([one for one, _ in own])
            clause = prose.t(f"results.chance.{kind}.{which}", names=names, count=len(own))
            said.append(prose.bracketed(clause, prose.every_p([p for _, p in own])))
    return prose.sentence(*said)


def _range(estimates: Estimates, listed: Sequence[Evaluated]) -> str:
    prose, in_order = estimates.prose, ranked(listed, estimates.metric.key)
    about = {"metric": prose.metric(estimates.metric), "name": estimates.names(listed)}
    if not in_order:
        return prose.t("results.undefined", **about)
    low, high = (
        prose.bracketed(prose.number(estimates.metric, value), estimates.name(one))
        for value, one in (in_order[0], in_order[-1])
    )
    return prose.t("results.range", **about, low=low, high=high)


def _best(estimates: Estimates, listed: Sequence[Evaluated]) -> str:
    """A clause on the best value. Whether its lead is more than chance is for the tests to say."""
    prose, metric, in_order = (
        estimates.prose,
        estimates.metric,
        ranked(listed, estimates.metric.key),
    )
    in_order = in_order[::-1] if metric.better == "higher" else in_order
    is_clear = metric.better and len(in_order) == len(listed) and in_order[0][0] != in_order[1][0]
    if not is_clear or len(listed) == 2:
        return _main_values(estimates, listed)
    best = in_order[0][1]
    about = {"metric": prose.metric(metric), "name": estimates.name(best)}
    kind = "single_models" if estimates.evaluated(nested=True) else "models"
    about["models"] = prose.t(f"conclusion.{kind}", count=len(listed))
    value = prose.estimate(best.summary, metric.key)
    return prose.t(f"conclusion.best.{metric.better}", **about, value=value)


def _on_the_reported_part(estimates: Estimates, clause: str) -> str:
    study = estimates.study
    if estimates.evaluator.rows(study) is None or split_column(study) is None:
        return clause
    return estimates.prose.t("results.on_part", part=part_name(part_in_use(study)), clause=clause)


def _on_the_other_part(estimates: Estimates) -> Iterator[str]:
    study, prose = estimates.study, estimates.prose
    for part, rows in both_parts(study, estimates.evaluator).items():
        if rows is not study:
            listed = evaluated_models(
                rows, estimates.evaluator, (estimates.metric.key,), study[INTERVALS]
            )
            clause = _main_values(estimates, listed)
            yield prose.sentence(prose.t("results.on_part", part=part_name(part), clause=clause))


def _over_folds(estimates: Estimates) -> Iterator[str]:
    prose, metric, listed, texts = estimates.prose, estimates.metric, estimates.evaluated(), []
    for one in listed[:MOST_LISTED]:
        folds = over_folds(one.study, estimates.evaluator, estimates.keys)
        spread = folds.spreads.get(metric.key)
        if spread is None or spread.mean is None or spread.sd is None:
            return
        mean, sd = (prose.number(metric, x, like=spread.mean) for x in (spread.mean, spread.sd))
        texts.append(f"{mean} ± {sd}")
    clause = estimates.values(metric, listed[:MOST_LISTED], texts)
    yield prose.sentence(prose.t("results.folds", count=folds.facts["fold_count"], clause=clause))


def _other_metrics(estimates: Estimates) -> Iterator[str]:
    """The further metrics: with their intervals for one model, and bare for a few."""
    prose, listed = estimates.prose, estimates.evaluated()
    if not listed[1:]:
        yield prose.sentence(estimates.each_metric(listed[0], estimates.keys[1:], bounded=True))
    elif len(listed) <= MOST_LISTED:
        yield prose.sentence(
            *(estimates.values_of(key, listed, bounded=False) for key in estimates.keys[1:])
        )


def _has_tests(estimates: Estimates, key: str) -> bool:
    return any(
        key in one.differences and one.differences[key].test for one in estimates.comparisons
    )


def _against_baselines(estimates: Estimates, *, in_full: bool) -> str:
    if not (reported := reported_baselines(estimates)):
        return ""
    name = estimates.name(estimates.models[0])
    listed = [one for one in estimates.baselines if one.name in reported]
    if (
        not in_full
        and estimates.metric.better
        and (in_order := ranked(listed, estimates.metric.key))
    ):
        # The conclusion has room for one, which is the hardest to beat.
        listed = [in_order[-1 if estimates.metric.better == "higher" else 0][1]]
    compared = [
        replace(comparison, titles=(name, comparison.titles[1]))
        for one in listed
        for comparison in one.summary.comparisons
    ]
    said = differences.clauses(compared, estimates.metric.key, estimates.prose, in_full=False)
    return estimates.prose.sentence(*said)


def _by_group(estimates: Estimates) -> Iterator[str]:
    study, prose, key = estimates.study, estimates.prose, estimates.metric.key
    keys = tuple(one for one in estimates.keys if one in (key, BETWEEN_GROUPS))
    groups = study[GROUP] and evaluated_groups(study, estimates.evaluator, keys, study[INTERVALS])
    if not groups:
        return
    about = {"metric": prose.metric(estimates.metric), "name": estimates.name(estimates.models[0])}
    about |= {"column": column_name(study, GROUP)}
    if len(groups) <= MOST_LISTED:
        each = (
            prose.t("results.in_group", group=one.name, value=prose.estimate(one.summary, key))
            for one in groups
        )
        yield prose.sentence(prose.t("results.groups", **about, each=prose.clauses(list(each))))
    elif in_order := ranked(groups, key):
        low, high = (
            prose.number(estimates.metric, value) for value, _ in (in_order[0], in_order[-1])
        )
        yield prose.sentence(
            prose.t("results.many_groups", **about, count=len(groups), low=low, high=high)
        )
    yield _between_groups(estimates, groups)
    yield "" if study[PLANNED] else prose.t("results.exploratory")


def _between_groups(estimates: Estimates, groups: Sequence[Evaluated]) -> str:
    prose, test = estimates.prose, heterogeneity(estimates.study, estimates.evaluator, groups)
    if test is None or test.p is None or test.q is None:
        return ""
    said = prose.t(f"results.between_groups.{'shown' if test.p < prose.alpha else 'not_shown'}")
    without = (
        prose.t("results.groups_left_out", names=cells.listed(test.left_out))
        if test.left_out
        else ""
    )
    q = prose.t("prose.q", value=prose.statistic(test.q), df=test.df)
    return prose.sentence(prose.bracketed(said, q, prose.p(test.p), without))
