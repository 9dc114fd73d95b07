"""The controls that the Compare and Groups tabs share."""

from collections.abc import Callable
from functools import partial

from metrics_core.inference import options
from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt
from metrics_core.study.rows import UNIT
from metrics_core.views.components import Box, Content, Field, Remark, field
from metrics_core.views.components.fields import column_menu
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.candidates import Candidates, candidates
from metrics_core.views.evidence.cells import fold
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator


def interval_options(
    study: Study, t: Translator, columns: Candidates | None, at_fault: str | None, tab: str
) -> Content:
    """The fold for the intervals. `tab` sets the ids of a second such fold apart."""
    fields = [field(study, t, setting) for setting in options.OF_INTERVALS]
    if columns:
        unit = column_menu(study, t, UNIT, blank="field.not_used")
        fields += [with_id("compare", unit), field(study, t, options.BLOCK)]
    if tab:
        fields = [with_id(tab, one) for one in fields]
    named = {"unit": UNIT, "block": options.BLOCK}
    hint = t("compare.resampling_hint" if columns else "compare.matrix_hint", **named)
    return fold(
        f"{tab}-interval-options".lstrip("-"),
        t("compare.interval_options"),
        [Box("form", fields), Remark(hint, "hint")],
        at_fault in [one.name for one in fields],
    )


def setting_at_fault(
    study: Study, evidence: Evidence, *checks: Callable[[Study, Evidence], object]
) -> str | None:
    """The setting for which one of these checks is refused, if any. Its fold then opens."""
    try:
        for check in checks:
            check(study, evidence)
    except Refusal as refusal:
        return refusal.setting
    return None


def read_resampling(study: Study, evidence: Evidence) -> None:
    """Raises any refusal that the intervals would raise, without reading the slider."""
    for setting in (*options.OF_INTERVALS, options.BLOCK):
        setting.read(study.raw(setting))
    for group in evidence.evaluator.metric_groups(study):
        group.plan(study)


def offered_columns(study: Study, evidence: Evidence) -> Candidates | None:
    return attempt(partial(candidates, evidence=evidence), study)


def with_id(tab: str, control: Field) -> Field:
    """Sets the control apart from another for the same setting elsewhere on the page."""
    return control._replace(id=f"{tab}-{control.name}")


def metric_menu(study: Study, evidence: Evidence, t: Translator, label: str) -> list[Field]:
    metrics = attempt(partial(setup.main_metrics, evidence=evidence), study)
    if not metrics:
        return []
    listed = [(key, metric_name(metric, t)) for key, metric in metrics.items()]
    shown = setup.shown_key(study, evidence)
    return [Field(setup.SHOWN_METRIC.name, t(label), "menu", shown, listed)]
