"""The roles in a table with one row for each model and ID, before and after it is reshaped."""

from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.shapes.names import ITEM_NAME, QUERY_NAME, hinted, like_ids, named
from metrics_core.reading.shapes.shaped import (
    Given,
    Settled,
    chosen,
    holds_ranks,
    output_role,
    question,
    references,
)
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import OUTPUT, Hint
from metrics_core.reading.values.table import Table

_OUTPUTS = ("score", "predicted")


class LongRoles(NamedTuple):
    """`key` is the ID, after the query if there is one. `output` holds what the models said."""

    model: Column
    key: tuple[Column, ...]
    label: Column
    output: Column


def long_roles(table: Table, given: Given) -> LongRoles:
    model = table.find(given("model_column")[-1], "model_column")
    free = [one for one in table.columns if one != model and not one.is_index]
    query = chosen(table, given, "query") or next(iter(named(free, QUERY_NAME)), None)
    free = [one for one in free if one != query]
    likely = (query and named(free, ITEM_NAME)) or like_ids(free)
    item = chosen(table, given, "id") or _sole("model_id", "id", likely, free)
    key = (query, item) if query and query != item else (item,)

    label, output = chosen(table, given, "label"), _given_output(table, model, given)
    free = [one for one in free if one not in (item, label, output)]
    outputs = hinted(free, OUTPUT)
    if label is None:
        others = [one for one in free if one not in outputs]
        likely = hinted(others, Hint.TRUE) or hinted(others, Hint.LABEL | Hint.GRADE) or others
        label = _sole("label", "label", likely, free)
    if output is None:
        free = [one for one in free if one != label and one not in table.truth_file_columns()]
        setting = "score" if query or Profile(table, label).is_binary else "predicted"
        best = hinted(free, Hint.SCORE if setting == "score" else Hint.PREDICTED)
        likely = best or [one for one in outputs if one in free] or free
        output = _sole("output", setting, likely, free)
    roles = [model, *key, label, output]
    if repeated := [one for one in roles if roles.count(one) > 1]:
        message = Message("shapes.two_roles", column=shorten(repeated[0].name))
        raise Refusal(message, setting="model_column")
    return LongRoles(model, key, label, output)


def wide_roles(
    long: Table, roles: LongRoles, wide: Table, models: Sequence[Column], given: Given
) -> Settled:
    """The roles in the new table. To name the file's column of outputs is to name every model."""

    def resolved(texts: Sequence[str], setting: str) -> list[Column]:
        columns: list[Column] = []
        for text in texts:
            if own := [one for one in models if one.name == text]:
                columns += own
            elif _find(long, text) == roles.output:
                columns += models
            else:
                columns.append(wide.find(text, setting))
        return list(dict.fromkeys(columns))

    kept = {name: [long.find(one, name) for one in own] for name, own in long.layout.roles.items()}
    kept |= {"label": [roles.label], "id": [roles.key[-1]]}
    result = {
        name: [wide.columns[one.index] for one in own]
        for name, own in kept.items()
        if roles.output not in own
    }
    for name in ("lower_is_positive", "higher_is_positive"):
        result[name] = resolved(references(long, given, name), name)
    result |= {name: resolved(given(name), name) for name in _OUTPUTS if given(name)}
    if not result.keys() & _OUTPUTS:
        baselines = resolved(given("baseline_column"), "baseline_column")
        role = output_role(long, roles.output, roles.label, given)
        result[role] = [one for one in models if one not in baselines]
    return {**result, "rank": models if holds_ranks(long, roles.output) else ()}


def _given_output(table: Table, model: Column, given: Given) -> Column | None:
    """The file's column that is named as the score or the prediction, unless a model is meant."""
    models = table.classes(model, limit=None).names
    texts = [text for name in _OUTPUTS for text in references(table, given, name)]
    return next(filter(None, (_find(table, text) for text in texts if text not in models)), None)


def _find(table: Table, text: str) -> Column | None:
    try:
        return table.find(text, "")
    except Refusal:
        return None


def _sole(key: str, setting: str, likely: Sequence[Column], others: Sequence[Column]) -> Column:
    if len(likely) != 1:
        raise question(key, setting, [*likely, *others])
    return likely[0]
