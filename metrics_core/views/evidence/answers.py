"""The sentences that the Compare and Groups tabs open on."""

from collections.abc import Sequence
from heapq import nlargest

from metrics_core.formula import Undefined
from metrics_core.inference.findings import Comparison
from metrics_core.inference.groups import group_names
from metrics_core.inference.models import Evaluated, estimates, models, ranked
from metrics_core.study import Study
from metrics_core.study.facets import GROUP
from metrics_core.study.time_options import EVERY, TIME
from metrics_core.views.components import Button, Content, fragment
from metrics_core.views.components.result_cells import value_cell
from metrics_core.views.evidence import groups, periods, setup
from metrics_core.views.evidence.candidates import candidates
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.formats.evidence_text import end_texts
from metrics_core.views.page.layout import PAUSED
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.text_width import fitted, text_width
from metrics_core.views.translator import Translator

# Every calculator has an example of this name, with two models and a group column.
GROUPED_EXAMPLE = "two_models"
_NAME_LETTERS = 40
_MOST_NAMES = 4
_VERDICTS = ("better", "worse", "higher", "lower", "not_shown", "untested")


def of_models(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The verdict on the chosen metric or, for a single model, its value and interval."""
    verdicts = setup.judged(study, evidence)
    if not verdicts:
        return _of_one_model(study, evidence, t)
    comparisons, key = [one for one, _ in verdicts if not one.is_nested], verdicts[0][1]
    if comparisons[0].first != comparisons[-1].first:
        return _of_all_pairs(study, comparisons, key, t)
    names = {
        "first": _short(t.name(comparisons[0].titles[0])),
        "metric": metric_name(comparisons[0].differences[key].metric, t),
    }
    by_verdict: dict[str, list[Comparison]] = {}
    for one in comparisons:
        verdict = one.differences[key].verdict if key in one.differences else "untested"
        by_verdict.setdefault(verdict, []).append(one)

    def sentence(outcome: dict[str, list[Comparison]]) -> str:
        if len(outcome) == 1:
            ((verdict, others),) = outcome.items()
            kind = "answer.against" if others[1:] else "verdict"
            return t(f"{kind}.{verdict}", **names, second=_others(others, t))
        clauses = [
            t(f"answer.clause.{verdict}", second=_others(outcome[verdict], t))
            for verdict in _VERDICTS
            if verdict in outcome
        ]
        return t("answer.mixed", **names, clauses=t("answer.between").join(clauses))

    possible = [sentence({verdict: comparisons}) for verdict in ("better", "not_shown")]
    if "pending" not in by_verdict:
        overall = next(iter(by_verdict)) if len(by_verdict) == 1 else "mixed"
        return _answer(sentence(by_verdict), possible, overall)
    waiting = t("verdict.pending", **names, second=_others(comparisons, t))
    return _answer(t("answer.stopped") if study[PAUSED] else waiting, possible, "pending")


def of_groups(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The range of the chosen metric over the groups, or what is needed to have groups."""
    if study[EVERY] and not study[GROUP]:
        return _answer(periods.sentence(study, evidence, t))
    if study[TIME] and not study[GROUP] and candidates(study, evidence):
        return _answer(t("periods.choose"))
    if not study[GROUP]:
        columns = candidates(study, evidence)
        lacking = "no_rows" if columns is None else "choose" if columns.groups else "no_columns"
        example = Button(t("answer.groups.example"), None, {"data-example": GROUPED_EXAMPLE})
        return [_answer(t(f"answer.groups.{lacking}")), "" if lacking == "choose" else example]
    names = group_names(study, evidence.evaluator)[0].values()
    if not names:
        return _answer(t("answer.groups.blank"))
    key = setup.shown_key(study, evidence)
    overall = estimates(study, evidence.evaluator, (key,), ()).result(key)
    assert overall is not None
    metric, (first, *others) = metric_name(overall.metric, t), models(study, evidence.evaluator)
    if others:
        metric = t("compare.of_model", metric=metric, name=_short(t.name(first.title)))
    about = {"metric": metric, "count": len(names)}
    longest, value = nlargest(2, names, key=text_width), value_text(overall, t)
    ends = {
        "low": value,
        "high": value,
        "lowest": _short(longest[0]),
        "highest": _short(longest[-1]),
    }
    possible = [t("answer.groups.range", **about, **ends, among=t("answer.groups.all", **about))]
    if (every := groups.shown_groups(study, evidence)) is None:
        state = "stopped" if study[PAUSED] else "pending"
        return _answer(t(f"answer.groups.{state}", **about), possible)
    return _answer(_range(every, key, about, t), possible)


def of_periods_beside_groups(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The periods' sentence, where the groups' has taken the top of the tab."""
    return _answer(periods.sentence(study, evidence, t)) if study[EVERY] and study[GROUP] else ""


def _of_all_pairs(
    study: Study, comparisons: Sequence[Comparison], key: str, t: Translator
) -> Content:
    """How many of the pairs that could be judged are shown to differ, and which if they are few."""
    pairs = [(one, one.differences[key]) for one in comparisons if key in one.differences]
    metric, judged = pairs[0][1].metric, [pair for pair in pairs if pair[1].verdict != "untested"]
    about = {"metric": metric_name(metric, t), "pairs": len(judged)}
    possible = [t("answer.pairs.none", **about)]
    if any(one.verdict == "pending" for _, one in pairs):
        waiting = t("answer.stopped") if study[PAUSED] else t("answer.pairs.pending", **about)
        return _answer(waiting, possible, "pending")
    clauses = []
    for pair, one in judged:
        if one.verdict != "not_shown":
            names = (_short(t.name(title)) for title in pair.titles)
            ahead, behind = list(names)[:: 1 if one.verdict in ("better", "higher") else -1]
            side = "better" if metric.better else "higher"
            clauses.append(t(f"answer.pairs.{side}", first=ahead, second=behind))
    if not clauses:
        verdict = "not_shown" if judged else "untested"
        return _answer(
            t(f"answer.pairs.{'none' if judged else verdict}", **about), possible, verdict
        )
    kind, listed = (
        "many" if clauses[_MOST_NAMES:] else "some",
        t("answer.pairs.between").join(clauses),
    )
    said = t(f"answer.pairs.{kind}", **about, count=len(clauses), clauses=listed)
    return _answer(said, possible, "mixed")


def _of_one_model(study: Study, evidence: Evidence, t: Translator) -> Content:
    key = setup.shown_key(study, evidence)
    summary = estimates(study, evidence.evaluator, (key,))
    result, interval = summary.result(key), summary.intervals[key]
    assert result is not None
    name, value = metric_name(result.metric, t), value_text(result, t)
    if isinstance(result.value, Undefined):
        return _answer(t("answer.single.undefined", metric=name, reason=result.value.cause))
    about = {"metric": name, "value": value, "interval": CellWriter(study, t).interval_title}
    possible = [t("answer.single.bounded", **about, low=value, high=value)]
    if interval.reason is not None:
        text = t("answer.single.unbounded", **about, reason=interval.reason)
    elif interval.bounds is None:
        text = t("answer.single.stopped" if study[PAUSED] else "answer.single.pending", **about)
    elif interval.is_a_point:
        text = t("answer.single.no_width", **about)
    else:
        low, high = end_texts(interval.bounds, result.metric)
        text = t("answer.single.bounded", **about, low=low, high=high)
    return _answer(text, possible)


def _range(every: Sequence[Evaluated], key: str, about: dict[str, object], t: Translator) -> str:
    if not (defined := ranked(every, key)):
        return t("answer.groups.undefined", **about)
    (least, first), (most, last) = defined[0], defined[-1]
    lowest, highest = _short(first.name), _short(last.name)
    low, high = (value_cell(one.summary.result(key), t).text for one in (first, last))
    if len(defined) == 1:
        kind = "one_defined" if every[1:] else "one_group"
        return t(f"answer.groups.{kind}", **about, name=lowest, value=low)
    scope = "all" if len(defined) == len(every) else "some"
    among = t(f"answer.groups.{scope}", **about, defined=len(defined))
    if least == most:
        return t("answer.groups.equal", **about, among=among, value=low)
    ends = {"low": low, "high": high}
    return t("answer.groups.range", **about, **ends, among=among, lowest=lowest, highest=highest)


def _others(comparisons: Sequence[Comparison], t: Translator) -> str:
    """The other models by name, or by their number if they are many."""
    if len(comparisons) > _MOST_NAMES:
        return t("answer.other_models", count=len(comparisons))
    *names, last = (_short(t.name(one.titles[1])) for one in comparisons)
    return t("prose.and", others=names, last=last) if names else last


def _short(name: str) -> str:
    return fitted(name, _NAME_LETTERS)


def _answer(text: str, possible: Sequence[str] = (), verdict: str = "") -> Content:
    """The sentence, with room for the longest `possible` one, so that its arrival moves nothing."""
    room = max(possible, key=text_width, default="")
    return fragment("evidence/answer", text=text, room=room, verdict=verdict)
