"""The chosen threshold with the reasons for it, and the files of the rule and of all thresholds."""

import json
from collections.abc import Mapping

from metrics_core.formula.numbers import count_text
from metrics_core.inference.summary import Summary
from metrics_core.problems import Refusal, Rule
from metrics_core.study import Study, attempt
from metrics_core.study.split import USUAL_PARTS
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.decisions.cheapest import near_best_notes
from metrics_core.tasks.binary.decisions.choosing import broken
from metrics_core.tasks.binary.options import CHOOSE, THRESHOLD_INTERVAL
from metrics_core.tasks.binary.own_prevalence import own_prevalence_notes
from metrics_core.tasks.binary.page.mode import from_scores, needs_scores
from metrics_core.tasks.binary.page.threshold_tab.cards import priced_card
from metrics_core.tasks.binary.sample import roles
from metrics_core.tasks.binary.threshold import signed_threshold
from metrics_core.views.components import Button, Cards, Content, Remark, field, fragment, note_list
from metrics_core.views.components.refusals import refusal_notice
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.page.layout import Export
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

_MOST_BUTTONS = 12


@needs_scores
def choice(study: Study, t: Translator) -> Content:
    try:
        chosen = choosing.chosen(study)
    except Refusal as refusal:
        return fragment("threshold/problem", problem=refusal_notice(refusal, t))
    if chosen is None:
        return ""
    parts, notes = records.by_part(study, chosen.signed_score), choosing.cautions(study, chosen)
    if len(parts) > 1:
        notes += next(iter(parts.values())).notes
    others = [
        t("decision.number", value=choosing.threshold_of(study, one)) for one in chosen.equally_good
    ]
    # Under hooks of their own, since a metric's plain key stands for the slider's threshold.
    working = {
        part_title(study, name, t): Cards(
            [priced_card(study, r)._replace(hook=f"{name}.{r.metric.key}") for r in part.results]
        )
        for name, part in parts.items()
    }
    return fragment(
        "threshold/choice",
        threshold=choosing.threshold_of(study, chosen.signed_score),
        name=choosing.named(study, chosen.signed_score),
        grounds=choosing.grounds(study),
        sides=choosing.sides(study),
        others=[Button(text, {"threshold": text}) for text in others[:_MOST_BUTTONS]],
        more=len(others) > _MOST_BUTTONS,
        table=_table(study, parts, t),
        working=working,
        notes=note_list([*own_prevalence_notes(study), *notes]),
    )


@needs_scores
def near_best(study: Study, t: Translator) -> Content:
    return [Remark(t.say(note), "near-best-range", Rule.SAVING) for note in near_best_notes(study)]


def part_title(study: Study, part: str, t: Translator) -> str:
    is_users_name = choosing.is_split(study) and part not in USUAL_PARTS
    return part if is_users_name else t(f"decision.part.{part}")


def interval_tick(study: Study, t: Translator) -> Content:
    is_chosen = attempt(lambda _: from_scores(study) and choosing.chosen(study), study)
    return [field(study, t, THRESHOLD_INTERVAL)] if is_chosen else ""


@needs_scores
def interval(study: Study, t: Translator) -> Content:
    if not study[THRESHOLD_INTERVAL]:
        return ""
    # Imported only now, since they bring the whole of inference with them.
    from metrics_core.inference.models import Model
    from metrics_core.tasks.binary.page.threshold_intervals import of_models

    try:
        return of_models(
            study, [Model.of_column(study, roles(study).scores[0])._replace(study=study)], t
        )
    except Refusal as refusal:
        return fragment("threshold/problem", problem=refusal_notice(refusal, t))


def slider_status(study: Study, t: Translator) -> Content:
    chosen = attempt(choosing.chosen, study) if from_scores(study) else None
    if chosen is None:
        return ""
    return fragment("threshold/slider", is_there=chosen.signed_score == signed_threshold(study))


@needs_scores
def rule(study: Study, t: Translator) -> Content:
    record = records.rule(study)
    return fragment(
        "threshold/rule",
        condition=record["flag_if"] if record["threshold"] is not None else None,
        is_chosen=record["choice"] is not None,
        broken=broken(study, signed_threshold(study)),
    )


def thresholds_file(study: Study, t: Translator) -> Export:
    return Export("thresholds.csv", "text/csv", csv_text(records.all_thresholds(study)))


def rule_file(study: Study, t: Translator) -> Export:
    text = json.dumps(records.rule(study), ensure_ascii=False, allow_nan=False, indent=2)
    return Export("threshold-rule.json", "application/json", text + "\n")


def _table(study: Study, parts: Mapping[str, Summary], t: Translator) -> Table:
    """How each part of the rows fares at the chosen threshold."""
    head, body, aimed_at = [Cell(t("decision.at_the_choice"))], [], {}
    for name, part in parts.items():
        size = t("decision.size", size=count_text(part.rows.used)) if part.rows else ""
        head.append(Cell(part_title(study, name, t), size))
    for place, results in enumerate(zip(*(part.results for part in parts.values()), strict=True)):
        metric, unit = results[0].metric, priced_card(study, results[0]).unit
        name = metric_name(metric, t)
        name = t("decision.with_unit", title=name, unit=unit) if unit else name
        body.append(cells(name, *(value_text(result, t) for result in results)))
        if metric.key == study[CHOOSE]:
            aimed_at[place] = {"class": "aimed-at"}
    return Table(t("decision.chosen"), [head], body, row_attributes=aimed_at, scrolls=False)
