"""What the bootstrap draws: rows, whole units, moving blocks or queries (rule 23)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from operator import truediv

from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.options import BLOCK
from metrics_core.metrics.units import Units
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.dates import dates, in_time_order
from metrics_core.study.rows import UNIT, RowCount, Rows

# Blocks are laid over single rows, so counted lines have to be spread out for them.
_MOST_ROWS_IN_BLOCKS = 10_000_000
# Products of four counts must stay within the range of doubles.
_MOST_ROWS = 10**60
# From this many lines on, a table's intervals are linearised.
LARGE_TABLE = 20_000


def main_plan(study: Study, evaluator: Evaluator) -> Plan:
    return evaluator.metric_groups(study)[0].plan(study)


def of_rows(study: Study, rows: Rows) -> Plan:
    if (units := _units(study, rows.indexes)) is not None:
        return _of_table(
            study, Plan("units", units.count, units=units.members, weights=rows.weights)
        )
    weights = rows.weights if rows.has_weight_column else None
    if weights is not None and rows.counts is not None:
        weights = list(map(truediv, weights, rows.counts))
    return _in_blocks(study, Plan("rows", rows.tally.used, rows.counts, weights=weights), rows.keep)


def of_merged(study: Study, rows: Rows, units: Units) -> Plan:
    """The plan for rows that were merged into units. Each has the time of its earliest row."""
    plan = Plan("rows", units.count)
    return _in_blocks(study, plan, lambda moments: units.extreme(rows.keep(moments), lowest=True))


def of_queries(study: Study, first_rows: Sequence[int]) -> Plan:
    """The plan for queries. Each has the unit and the time of its first row in the table."""
    if (units := _units(study, first_rows)) is not None:
        return _of_table(study, Plan("units", units.count, units=units.members))
    plan = Plan("queries", len(first_rows))
    return _in_blocks(study, plan, lambda moments: [moments[row] for row in first_rows])


def of_matrix(rows: RowCount | None) -> Plan:
    if rows is None:
        return Plan("rows", 0, weights=(), obstacle=Message("no_interval.fractions"))
    return _checked(Plan("rows", rows.used))


@derived
def interval_notes(study: Study, evaluator: Evaluator) -> list[Message]:
    """What must be said about the way that resamples are drawn."""
    rows, plan = evaluator.rows(study), main_plan(study, evaluator)
    column = chosen_column(study, UNIT) if rows is not None and plan.drawn == "units" else None
    if rows is None or column is None:
        return []
    notes = []
    unnamed = table(study).classes(column, limit=None).missing
    if unnamed and (lines := len(set(unnamed).intersection(rows.indexes))):
        notes.append(Message("note.no_unit", count=lines, rule=Rule.BOOTSTRAP))
    if study[BLOCK] is not None:
        notes.append(Message("note.units_not_blocks", rule=Rule.BOOTSTRAP))
    return notes


def _units(study: Study, rows: Sequence[int]) -> Units | None:
    column = chosen_column(study, UNIT)
    if column is None:
        return None
    classes = table(study).classes(column, limit=None)
    codes = list(map(classes.codes.__getitem__, rows))
    if classes.missing:
        unnamed = len(classes.names)
        fresh = count(unnamed)
        codes = [next(fresh) if code == unnamed else code for code in codes]
    return Units.of(codes)


def _in_blocks(
    study: Study, plan: Plan, of_lines: Callable[[Sequence[float]], Sequence[float]]
) -> Plan:
    """The plan in blocks, if asked for. `of_lines` gives the lines' times from the table's."""
    length = study[BLOCK]
    if length is None:
        return _of_table(study, plan)
    obstacle = None
    if length >= plan.size:
        obstacle = Message("no_interval.long_block", length=length)
    elif plan.size > _MOST_ROWS_IN_BLOCKS:
        obstacle = Message("no_interval.too_many", most=f"{_MOST_ROWS_IN_BLOCKS:,}")
    if read := dates(study):
        plan = replace(plan, order=in_time_order(of_lines(read.moments)))
    return replace(_of_table(study, plan), drawn="blocks", block=length, obstacle=obstacle)


def _of_table(study: Study, plan: Plan) -> Plan:
    return replace(_checked(plan), is_of_large_table=table(study).row_count >= LARGE_TABLE)


def _checked(plan: Plan) -> Plan:
    if plan.size < 2:
        return replace(plan, obstacle=Message(f"no_interval.one_of_{plan.drawn}"))
    if plan.size > _MOST_ROWS:
        return replace(plan, obstacle=Message("no_interval.too_many", most="1e60"))
    return plan
