"""The worker's entry function, without a browser."""

import json
import re

import pytest
from binary_oracles import ANY_SCORES, labelled
from hypothesis import given, settings
from hypothesis import strategies as st

from metrics_core import reading
from metrics_core.browser import handle
from metrics_core.publish.site.examples import examples
from metrics_core.views.translator import LANGUAGES

HOME = examples("binary")[0].text()


def ask(text=None, progress=None, **request):
    request = {"calculator": "binary", "language": "en", "source": "text", "settings": {}} | request
    request["everything"] = text is not None
    data = None if text is None else text.encode()
    return json.loads(handle(json.dumps(request), data, progress or (lambda *_: None)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", examples("binary"), ids=lambda example: example.name)
def test_every_example_renders(example, language):
    answer = ask(example.text(), settings={**example.settings, "tab": ""}, language=language)
    assert answer["results"] == "current"
    assert 'data-metric="auc"' in answer["regions"]["area-cards"]


def test_a_slider_step_sends_only_what_moved_and_does_no_long_work():
    ask(HOME)
    stages = []
    answer = ask(slider=[35, 100], progress=lambda *stage: stages.append(stage))
    assert (answer["settings"], stages) == ({"threshold": "0.35"}, [])
    assert {"samples", "slider", "matrix", "roc-marker", "pr-marker"} <= set(answer["regions"])
    assert not {"roc", "pr", "area-cards", "columns-used"} & set(answer["regions"])


def test_a_bad_line_leaves_results_stale_and_a_question_withholds_them():
    assert ask("1,0.9\n0,oops\n")["results"] == "stale"
    asked = ask("outcome,score\nGood,0.1\nPoor,0.9\n")
    assert (asked["results"], asked["at_fault"]) == ("withheld", "positive")
    assert "matrix" not in asked["regions"]


def test_data_past_the_limit_is_refused_by_its_size_alone():
    answer = ask("", size=reading.MAX_BYTES + 1)
    assert "count column" in answer["regions"]["refusal"]


def test_many_rows_are_drawn_as_a_histogram_and_few_as_dots():
    assert ask(HOME)["regions"]["samples"].count("<circle") == 20
    many = ask("".join(f"{n % 2},{n}\n" for n in range(500)))["regions"]["samples"]
    assert (many.count("<circle"), many.count("<path")) == (0, 4)


def test_a_threshold_from_other_data_is_pointed_out():
    notes = ask("1,810\n0,45\n", settings={"threshold": "0.5"})["regions"]["notes"]
    assert "45 to 810" in notes


@settings(max_examples=60)
@given(
    labelled(ANY_SCORES),
    st.booleans(),
    st.sampled_from(["score", "log", "rank"]),
    st.integers(0, 9),
)
def test_any_scores_draw_without_nonsense(rows, flags, steps, position):
    text = "label,score\n" + "".join(f"{label},{score!r}\n" for label, score in rows)
    chosen = {"label": "label", "score": "score", "slider_steps": steps}
    if flags:
        chosen |= {"log_fpr": "true", "lower_is_positive": ["score"]}
    answer = ask(text, settings=chosen, slider=[position, 9])
    assert answer["results"] == "current"
    assert not re.search(r"\b(nan|inf)\b", "".join(answer["regions"].values()), re.IGNORECASE)
