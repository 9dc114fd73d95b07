"""scikit-learn's own answers must be either this site's figure, or the one listed as differing."""

import json
from math import nan
from pathlib import Path

import pytest
from other_tools_support import listed

from metrics_core.formula import Undefined
from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS

# Written by scripts/freeze_sklearn_answers.py.
CASES = json.loads(Path(__file__).with_name("sklearn_answers.json").read_text("utf-8"))["cases"]


def study_of(case):
    return Study(Dataset(case["text"]), case["settings"])


def claimed_for_sklearn(calculator, study):
    summary = TASKS[calculator]().summarise(study)
    claimed = {result.metric.key: result.value for result in summary.results}
    for name, part in summary.parts.get("classes", {}).items():
        claimed |= {f"{result.metric.key} {name}": result.value for result in part.results}
    claimed["trapezoids"] = claimed.get("ap")
    claimed["float32"] = claimed.get("log_loss")
    for found in listed(calculator, study):
        for line in found.lines:
            figures = dict(zip(found.tools, line.others, strict=True))
            if "sklearn" in figures:
                key = f"{line.subject.key} {line.of_class or ''}".strip()
                claimed[key] = figures["sklearn"]
            if "float64" in figures:
                claimed["log_loss"] = figures["float64"]
            claimed |= {key: figures[key] for key in ("trapezoids", "float32") if key in figures}
    return {key: nan if isinstance(x, Undefined) else x for key, x in claimed.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calculator"])
def test_what_is_claimed_for_sklearn_is_what_it_answers(case):
    study = study_of(case)
    claimed = claimed_for_sklearn(case["calculator"], study)
    answers = {key: nan if x is None else x for key, x in case["answers"].items()}
    if "float32" in answers:  # It has seven digits.
        assert claimed["float32"] == pytest.approx(answers.pop("float32"), rel=1e-6)
    close = pytest.approx(answers, rel=1e-12, abs=1e-14, nan_ok=True)
    assert {key: claimed[key] for key in answers} == close


def test_the_cases_reach_every_difference_that_names_sklearn():
    causes = {
        (case["calculator"], found.cause)
        for case in CASES
        for found in listed(case["calculator"], study_of(case))
    }
    assert causes >= {
        *(("binary", cause) for cause in ("zero_division", "clipping", "pr_area")),
        *(("multiclass", cause) for cause in ("zero_division", "clipping")),
        *(("regression", cause) for cause in ("mape_ratio", "mape_zero", "constant_truth")),
        ("ranking", "ndcg_zero"),
    }
