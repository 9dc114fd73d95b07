"""A paragraph for the results section of a paper, and the conclusion that a report opens on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics_core.inference.folds import over_folds
from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.heterogeneity import KEY as BETWEEN_GROUPS
from metrics_core.inference.heterogeneity import heterogeneity
from metrics_core.inference.models import Evaluated, evaluated_models
from metrics_core.inference.options import INTERVALS, PLANNED
from metrics_core.inference.parts import both_parts
from metrics_core.reading.values import cells
from metrics_core.study.facets import GROUP
from metrics_core.study.split import part_in_use, part_name, split_column
from metrics_core.views.report import differences
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.methods import column_name, sample_sentences, told_baselines
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def results(subject: Subject, t: Translator) -> str:
    found, narration = subject.estimates(t), subject.task.outline().narration
    sentence, key = found.prose.sentence, found.metric.key
    tests = [
        sentence(*differences.clauses(found.comparisons, one, found.prose, in_full=one == key))
        for one in dict.fromkeys((key, *narration.compared))
        if one == key or _has_tests(found, one)
    ]
    sentences = [
        *sample_sentences(subject, found),
        *_on_the_other_part(found),
        sentence(_on_the_reported_part(found, _main_values(found, found.evaluated()))),
        _against_chance(found),
        *_over_folds(found),
        *(narration.details or _other_metrics)(found),
        *tests,
        *narration.of_fits(found, True),
        _against_baselines(found, in_full=True),
        *_by_group(found),
        *narration.caveats(found),
    ]
    return t.paragraph(sentences)


def conclusion(subject: Subject, t: Translator) -> str:
    """At most three sentences on the main metric: its value, its tests, and one more fact."""
    found, narration = subject.estimates(t), subject.task.outline().narration
    listed, prose = found.evaluated(), found.prose
    baselines = _against_baselines(found, in_full=False)
    if listed[1:]:
        tests = [*differences.clauses(found.comparisons, found.metric.key, prose, in_full=False)]
        value, tested = _best(found, listed), prose.sentence(*tests or [t("conclusion.untested")])
        rest = [tested, *narration.of_fits(found, False), baselines]
    else:
        gist = narration.gist(found) if narration.gist else "".join(_other_metrics(found))
        value, rest = _main_values(found, listed), [baselines, gist]
    first = prose.sentence(_on_these_rows(subject, found, value))
    return t.paragraph([first, *[one for one in rest if one][:2]])


def _on_these_rows(subject: Subject, found: Estimates, clause: str) -> str:
    t, sizes = found.prose.t, {size for _, size, _ in found.sizes()}
    if len(sizes) != 1:
        return _on_the_reported_part(found, clause)
    queries = found.evaluator.describe(found.study).facts.get("query_count")
    if isinstance(queries, int) and queries > 1:
        return t("conclusion.on_queries", count=queries, clause=clause)
    if subject.has_table and split_column(found.study):
        part = part_name(part_in_use(found.study))
        return t("conclusion.on_part", part=part, count=sizes.pop(), clause=clause)
    return t("conclusion.on_rows", count=sizes.pop(), clause=clause)


def _main_values(found: Estimates, listed: Sequence[Evaluated]) -> str:
    """A clause with each model's main metric or, for many, with its range."""
    prose, key = found.prose, found.metric.key
    if len(listed) > MOST_LISTED or not _ranked(listed, key):
        return _range(found, listed)
    texts = []
    for one in listed:
        chance = one.summary.against_chance.get(key) if not listed[1:] else None
        against = prose.t("results.against_chance", p=prose.p(chance.p)) if chance else ""
        texts.append(prose.estimate(one.summary, key, against))
    return found.values(found.metric, listed, texts)


def _against_chance(found: Estimates) -> str:
    """Several models' tests against an AUC of 0.5. A single model's stands beside its value."""
    prose, listed, said = found.prose, found.evaluated(), []
    tests = [(one, test.p) for one in listed if (test := one.summary.against_chance.get("auc"))]
    for kind, is_shown in (("shown", True), ("not_shown", False)):
        own = [(one, p) for one, p in tests if (p < prose.alpha) == is_shown]
        if own and listed[1:] and found.metric.key == "auc":
            which = "all" if len(own) == len(listed) else "some"
            names = found.names([one for one, _ in own])
            clause = prose.t(f"results.chance.{kind}.{which}", names=names, count=len(own))
            said.append(prose.bracketed(clause, prose.every_p([p for _, p in own])))
    return prose.sentence(*said)


def _ranked(listed: Sequence[Evaluated], key: str) -> list[tuple[float, Evaluated]]:
    """Those whose metric is defined, from the lowest to the highest."""
    results = ((one.summary.result(key), one) for one in listed)
    defined = [(r.number, one) for r, one in results if r is not None and r.number is not None]
    return sorted(defined, key=lambda pair: pair[0])


def _range(found: Estimates, listed: Sequence[Evaluated]) -> str:
    prose, ranked = found.prose, _ranked(listed, found.metric.key)
    about = {"metric": prose.metric(found.metric), "name": found.names(listed)}
    if not ranked:
        return prose.t("results.undefined", **about)
    low, high = (
        prose.bracketed(prose.number(found.metric, value), found.name(one))
        for value, one in (ranked[0], ranked[-1])
    )
    return prose.t("results.range", **about, low=low, high=high)


def _best(found: Estimates, listed: Sequence[Evaluated]) -> str:
    """A clause on the best value. Whether its lead is more than chance is for the tests to say."""
    prose, metric, ranked = found.prose, found.metric, _ranked(listed, found.metric.key)
    ranked = ranked[::-1] if metric.better == "higher" else ranked
    is_clear = metric.better and len(ranked) == len(listed) and ranked[0][0] != ranked[1][0]
    if not is_clear or len(listed) == 2:
        return _main_values(found, listed)
    best = ranked[0][1]
    about = {"metric": prose.metric(metric), "name": found.name(best)}
    kind = "single_models" if found.evaluated(nested=True) else "models"
    about["models"] = prose.t(f"conclusion.{kind}", count=len(listed))
    value = prose.estimate(best.summary, metric.key)
    return prose.t(f"conclusion.best.{metric.better}", **about, value=value)


def _on_the_reported_part(found: Estimates, clause: str) -> str:
    study = found.study
    if found.evaluator.rows(study) is None or split_column(study) is None:
        return clause
    return found.prose.t("results.on_part", part=part_name(part_in_use(study)), clause=clause)


def _on_the_other_part(found: Estimates) -> Iterator[str]:
    study, prose = found.study, found.prose
    for part, rows in both_parts(study, found.evaluator).items():
        if rows is not study:
            listed = evaluated_models(rows, found.evaluator, (found.metric.key,), study[INTERVALS])
            clause = _main_values(found, listed)
            yield prose.sentence(prose.t("results.on_part", part=part_name(part), clause=clause))


def _over_folds(found: Estimates) -> Iterator[str]:
    prose, metric, listed, texts = found.prose, found.metric, found.evaluated(), []
    for one in listed[:MOST_LISTED]:
        folds = over_folds(one.study, found.evaluator, found.keys)
        spread = folds.spreads.get(metric.key)
        if spread is None or spread.mean is None or spread.sd is None:
            return
        mean, sd = (prose.number(metric, x, like=spread.mean) for x in (spread.mean, spread.sd))
        texts.append(f"{mean} ± {sd}")
    clause = found.values(metric, listed[:MOST_LISTED], texts)
    yield prose.sentence(prose.t("results.folds", count=folds.facts["fold_count"], clause=clause))


def _other_metrics(found: Estimates) -> Iterator[str]:
    """The further metrics: with their intervals for one model, and bare for a few."""
    prose, listed = found.prose, found.evaluated()
    if not listed[1:]:
        yield prose.sentence(found.each_metric(listed[0], found.keys[1:], bounded=True))
    elif len(listed) <= MOST_LISTED:
        yield prose.sentence(
            *(found.values_of(key, listed, bounded=False) for key in found.keys[1:])
        )


def _has_tests(found: Estimates, key: str) -> bool:
    return any(key in one.differences and one.differences[key].test for one in found.comparisons)


def _against_baselines(found: Estimates, *, in_full: bool) -> str:
    if not (told := told_baselines(found)):
        return ""
    name = found.name(found.models[0])
    listed = [one for one in found.baselines if one.name in told]
    if not in_full and found.metric.better and (ranked := _ranked(listed, found.metric.key)):
        # The conclusion has room for one, which is the hardest to beat.
        listed = [ranked[-1 if found.metric.better == "higher" else 0][1]]
    compared = [
        replace(comparison, titles=(name, comparison.titles[1]))
        for one in listed
        for comparison in one.summary.comparisons
    ]
    said = differences.clauses(compared, found.metric.key, found.prose, in_full=False)
    return found.prose.sentence(*said)


def _by_group(found: Estimates) -> Iterator[str]:
    study, prose, key = found.study, found.prose, found.metric.key
    keys = tuple(one for one in found.keys if one in (key, BETWEEN_GROUPS))
    groups = study[GROUP] and evaluated_groups(study, found.evaluator, keys, study[INTERVALS])
    if not groups:
        return
    about = {"metric": prose.metric(found.metric), "name": found.name(found.models[0])}
    about |= {"column": column_name(study, GROUP)}
    if len(groups) <= MOST_LISTED:
        each = (
            prose.t("results.in_group", group=one.name, value=prose.estimate(one.summary, key))
            for one in groups
        )
        yield prose.sentence(prose.t("results.groups", **about, each=prose.commas(each)))
    elif ranked := _ranked(groups, key):
        low, high = (prose.number(found.metric, value) for value, _ in (ranked[0], ranked[-1]))
        yield prose.sentence(
            prose.t("results.many_groups", **about, count=len(groups), low=low, high=high)
        )
    yield _between_groups(found, groups)
    yield "" if study[PLANNED] else prose.t("results.exploratory")


def _between_groups(found: Estimates, groups: Sequence[Evaluated]) -> str:
    prose, test = found.prose, heterogeneity(found.study, found.evaluator, groups)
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
