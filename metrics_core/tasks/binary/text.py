"""The deciles, the combined model and the intervals of chosen thresholds, for a terminal."""

from collections.abc import Iterator

from metrics_core.inference.summary import Summary
from metrics_core.study.facets import COMBINED
from metrics_core.tasks.binary.combination import tables
from metrics_core.tasks.binary.combination.findings import Combination
from metrics_core.tasks.binary.combination.model import TITLE
from metrics_core.tasks.binary.decisions.stability import Stability
from metrics_core.tasks.binary.options import THRESHOLD_INTERVAL
from metrics_core.tasks.binary.tables.deciles import decile_table
from metrics_core.tasks.binary.tables.stability import stability_table
from metrics_core.views.components.table import Table
from metrics_core.views.result_text import equation_text, metric_name
from metrics_core.views.text_width import aligned
from metrics_core.views.translator import Translator


def closing_blocks(summary: Summary, t: Translator) -> Iterator[str]:
    bands, ks, gini = summary.facts.get("deciles"), summary.result("ks"), summary.result("gini")
    if isinstance(bands, list) and ks and gini:
        yield table_text(decile_table(bands, ks, gini, t))
    findings = summary.facts.get("combination")
    if isinstance(findings, Combination):
        yield combination_text(findings, t)
    by_model = {
        t.say(TITLE) if findings and name == COMBINED else name: own
        for name, model in (
            summary.parts.get("models") or {t("evidence.the_model"): summary}
        ).items()
        if isinstance(own := model.facts.get(THRESHOLD_INTERVAL.name), Stability)
    }
    if by_model:
        yield table_text(stability_table(by_model, t))


def combination_text(findings: Combination, t: Translator) -> str:
    blocks = [table_text(tables.odds_ratio_table(findings, t))]
    if folds := findings.cross_validation:
        name, step = metric_name(folds.result.metric, t), equation_text(folds.result, t)
        blocks.append(t("interval.step", name=name, step=step))
    if findings.tests:
        blocks.append(table_text(tables.tests_table(findings, t)))
    return "\n\n".join(blocks)


def table_text(table: Table) -> str:
    rows = [
        [f"{cell.text} {cell.small}".strip() for cell in row] for row in (*table.head, *table.body)
    ]
    return "\n".join([table.title, aligned(rows), *table.notes])
