"""The chosen thresholds with their intervals, as a table."""

import math
from collections.abc import Mapping

from metrics_core.formula.numbers import count_text, full_text, intermediate_text, result_text
from metrics_core.inference.findings import Interval
from metrics_core.tasks.binary.decisions.stability import LeftOut, Stability
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.formats.evidence_text import OPEN_ENDS, bounds_text, end_texts
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator


def stability_table(
    by_model: Mapping[str, Stability], t: Translator, shortened: Mapping[str, str] | None = None
) -> Table:
    """A row for each model, under its title. A threshold is in full unless it comes `shortened`."""
    first = next(iter(by_model.values()))
    percent, metrics = first.interval.percent, [one.metric for one in first.left_out.values()]
    head = cells(t("part.models"), t("evidence.threshold"), t("interval.title", percent=percent))
    head += cells(*(t("stability.left_out", metric=metric_name(one, t)) for one in metrics))
    body = [
        [
            *cells(title, (shortened or {}).get(title) or _threshold_text(own.threshold, t)),
            _ends(own.interval, t),
            *(_left_out(one, t) for one in own.left_out.values()),
        ]
        for title, own in by_model.items()
    ]
    draws = {"size": count_text(first.resamples), "seed": first.seed}
    notes = [
        t("stability.how", **draws, method=first.interval.method_name),
        t("stability.left_out_means", percent=percent),
    ]
    concerned: dict[str, list[str]] = {}
    for title, own in by_model.items():
        for message in own.remarks:
            concerned.setdefault(t.say(message), []).append(title)
    for remark, titles in concerned.items():
        is_general = len(titles) == len(by_model)
        notes.append(remark if is_general else t("evidence.named_note", name=titles, note=remark))
    return Table(t("stability.title"), [head], body, notes=notes)


def _threshold_text(threshold: float | None, t: Translator) -> str:
    return t("decision.flag_nothing") if threshold is None else full_text(threshold)


def _ends(interval: Interval, t: Translator) -> Cell:
    if interval.bounds is None:
        return Cell(t("interval.pending"), style="pending") if interval.pending else Cell("—")
    # An end has the decimals that give the interval's width four digits.
    width = interval.bounds[1] - interval.bounds[0]
    decimals = max(3 - math.floor(math.log10(width)), 0) if 0 < width < math.inf else None
    low, high = (
        OPEN_ENDS.get(end)
        or (intermediate_text(end) if decimals is None else full_text(round(end, decimals)))
        for end in interval.bounds
    )
    return Cell(f"[{low}, {high}]", style="bounds", bounds=(low, high))


def _left_out(own: LeftOut, t: Translator) -> Cell:
    if own.mean is None or own.spread.bounds is None:
        return _ends(own.spread, t)
    spread, ends = bounds_text(own.spread, own.metric, t), end_texts(own.spread.bounds, own.metric)
    return Cell(result_text(own.mean), spread, "estimate bounds", bounds=ends)
