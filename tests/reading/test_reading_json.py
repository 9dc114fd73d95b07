"""JSON Lines, arrays of records, and tables saved as one object."""

import json

import pytest
from reading_support import as_table, binary, columns, note_keys, refusal

from metrics_core.reading.limits import MAX_NESTING
from metrics_core.reading.values.column import BLOCK_ROWS

RECORDS = [{"label": 1, "score": 0.9}, {"label": 0, "score": 0.2}, {"label": 1, "score": 0.4}]
PAIRS = [(1, 0.9), (0, 0.2), (1, 0.4)]
LINES = "\n".join(map(json.dumps, RECORDS))


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", ",\n"),
        f"```json\n{LINES}\n```",
        LINES.replace("}", ",}", 1),
        "// exported today\n# by hand\n" + LINES.replace("\n", "\n  // checked\n"),
        "// exported today\n" + json.dumps(RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps({"model": "a", "predictions": RECORDS}),
        json.dumps(dict(zip("xyz", RECORDS, strict=True))),
        '{"label": [1, 0, 1], "score": [0.9, 0.2, 0.4]}',
        '{"model": "a", "label": [1, 0, 1], "score": [0.9, 0.2, 0.4]}',
        '{"label":{"7":1,"3":0,"5":1},"score":{"7":0.9,"5":0.4,"3":0.2}}',
        '{"columns":["label","score"],"index":[0,1,2],"data":[[1,0.9],[0,0.2],[1,0.4]]}',
    ],
)
def test_each_form_gives_the_same_rows(text):
    assert binary(text) == binary(text.encode()) == PAIRS


def test_keys_are_columns_and_values_keep_their_text():
    text = (
        '{"id": 12345678901234567890, "gold": {"ok": true}, "p": [0.20, 1e-3], "by": null}\n'
        '{"gold": null, "p": ["甲", {"k": null}], "by": {"name": "a\\nb\\ud800"}, "x": NaN}\n'
    )
    assert columns(text) == {
        "id": ["12345678901234567890", ""],
        "gold.ok": ["true", ""],
        "p": ["[0.20, 1e-3]", '["甲", {"k": null}]'],
        "by.name": ["", "a\nb?"],
        "x": ["", "NaN"],
    }


def test_a_key_that_first_occurs_far_down():
    text = '{"a": null, "c": 1}\n' * BLOCK_ROWS + '{"a": {"b": 2}}\n'
    assert columns(text) == {"c": ["1"] * BLOCK_ROWS + [""], "a.b": [""] * BLOCK_ROWS + ["2"]}


@pytest.mark.parametrize("broken", ['{"label": 1, "score":', "loading…", "[1, 0.5]", '{"a": 1} x'])
@pytest.mark.parametrize("position", [0, 1, 3])
def test_a_broken_line_is_an_invalid_row(broken, position):
    lines = LINES.split("\n")
    text = "\n".join([*lines[:position], broken, *lines[position:]])
    detail = refusal(binary, text).details[0]
    assert (detail.key, detail.params["line"]) == ("reading.row.no_record", position + 1)
    assert binary(text, skip=True) == PAIRS


def test_a_record_has_its_line_or_else_its_number():
    assert as_table(json.dumps(RECORDS, indent=1)).lines(range(3)) == [2, 6, 10]
    assert as_table(json.dumps(RECORDS)).lines(range(3)) == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('[{"a": 1},\n{"a": 2}', "unfinished_json"),
        ('[{"a": 1},\n{"a": two}]', "broken_json"),
        ('{"label": [1, 0], "score": [0.5]}', "unequal_lengths"),
        ('{"train": [{"a": 1}], "test": [{"a": 2}]}', "several_tables"),
        ('{"a": ' + "[" * 100_000, "too_deep"),
        ('{"a":\n' * 100_000 + "1" + "}" * 100_000, "too_deep"),
        ('{"a": ' + "[[],\n" * 100_000, "too_deep"),
        (json.dumps([{"a": "x" * 1_000_001}]), "long_cell"),
    ],
    ids=lambda value: value[:20],
)
def test_the_cause_is_named(text, key):
    assert refusal(as_table, text).message.key == f"reading.{key}"


def test_the_limit_on_nesting_is_exact_and_ignores_brackets_in_text():
    def nested(levels):
        return '{"a": ' * levels + json.dumps('\\"' + "[" * 100) + "}" * levels + "\n"

    assert as_table(nested(MAX_NESTING) * 2).columns[0].name == ".".join("a" * MAX_NESTING)
    assert refusal(as_table, nested(MAX_NESTING + 1) * 2).message.key == "reading.too_deep"


def test_keys_beside_the_table_are_mentioned():
    assert note_keys(json.dumps({"model": "a", "rows": RECORDS})) == ["unread_keys"]


def test_one_record_with_lists_stays_one_row():
    text = '{"query": "q", "retrieved": ["a", "b"], "relevant": ["b", "c"]}'
    assert columns(text)["retrieved"] == ['["a", "b"]']
