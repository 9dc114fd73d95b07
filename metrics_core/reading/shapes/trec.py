"""Names the columns of a TREC run and of its qrels, which have no header."""

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.shapes.names import OWNER_NAME, QUERY_NAME, named
from metrics_core.reading.values.table import Table

_RUN = ("query", "Q0", "doc", "rank", "score", "run")
_QRELS = {4: ("query", "", "doc", "relevance"), 3: ("query", "doc", "relevance")}


def refuse_run_alone(table: Table) -> None:
    """Asks for the judgements of a run, none of whose columns is a grade."""
    if _is_run(table) and table.cell(0, table.columns[1]).upper() == "Q0":
        raise Refusal(Message("shapes.no_judgements"))


def with_names(run: Table, qrels: Table) -> tuple[Table, Table]:
    """Both tables, each with a header if it is in TREC's form or, like MS MARCO's, part of it."""
    width = 0 if qrels.has_header else len(qrels.columns)
    is_qrels = width == 4 and _is_filler(qrels)
    if _is_run(run):
        run = run.with_header(_RUN)
    elif is_qrels and not run.has_header and len(run.columns) == 3:
        first = [cells[2] for _, cells in run.preview(2)]
        is_rank = first in (["0", "1"], ["1", "2"], ["1", "1"])
        run = run.with_header(("query", "doc", "rank" if is_rank else "score"))
    has_queries = named(run.columns, QUERY_NAME) or named(run.columns, OWNER_NAME)
    if is_qrels or (has_queries and width in _QRELS):
        qrels = qrels.with_header(_QRELS[width])
    return run, qrels


def _is_run(table: Table) -> bool:
    if table.has_header or len(table.columns) != len(_RUN) or not _is_filler(table):
        return False
    return all(Profile(table, column).is_numeric for column in table.columns[3:5])


def _is_filler(table: Table) -> bool:
    """Whether the second column is the constant that TREC's formats keep there."""
    return Profile(table, table.columns[1]).names.keys() <= {"Q0", "q0", "0"}
