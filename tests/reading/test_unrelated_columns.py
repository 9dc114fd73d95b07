"""Adding unrelated columns to a table gives the same result or a question, never another number."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS

ROWS = 40
NAMES = [
    *("age", "credit_score", "EstimatedSalary", "risk_level", "ticket_class", "target_market"),
    *("credit_rating", "is_member", "city", "expected_salary", "output_voltage", "weight", "id"),
    *("notes", "product_category", "年龄", "是否吸烟", "信用评分", "性别"),
]
KINDS = {
    "share": lambda random: round(random.random(), 3),
    "high share": lambda random: round(random.uniform(0.5, 1), 3),
    "amount": lambda random: random.randrange(300, 850),
    "flag": lambda random: random.randrange(2),
    "grade": lambda random: random.randrange(3),
    "answer": lambda random: random.choice(["yes", "no"]),
    "text": lambda random: random.choice(["north", "south", "east"]),
    "vector": lambda random: random.choice(["[0.2 0.8]", "[0.7 0.3]"]),
}


def binary(random):
    truth = random.randrange(2)
    return truth, round(0.3 * truth + 0.7 * random.random(), 3)


def marker(random):
    truth, score = binary(random)
    return truth, round(40 * score, 1)


def classes(size):
    def row(random):
        truth = random.randrange(size)
        return truth, truth if random.random() < 0.8 else random.randrange(size)

    return row


def amounts(random):
    truth = random.randrange(100)
    return truth, round(truth + random.gauss(0, 10), 1)


def grades(random):
    grade = random.randrange(3)
    return grade, round(grade + random.gauss(0, 0.7), 2)


TABLES = [
    *(("binary", binary, header) for header in ("label,score", "churn,prob", "ill,model_a")),
    *(("binary", marker, header) for header in ("y_true,PCT", "是否患病,风险评分", "class,score")),
    *(("binary", classes(2), header) for header in ("actual,predicted", "y,forest", "sold,pred")),
    *(("multiclass", classes(3), header) for header in ("y,pred", "kind,pred", "truth,forest")),
    *(("regression", amounts, header) for header in ("y,pred", "score,forecast", "actual,lasso")),
    *(("ranking", grades, header) for header in ("relevance,score", "stars,bm25", "useful,score")),
]


def results(task, columns):
    rows = zip(*([name, *cells] for name, cells in columns), strict=True)
    text = "\n".join(",".join(map(str, row)) for row in rows)
    study, evaluator = Study(Dataset(text), {}), TASKS[task]().evaluator()
    return [one.number for one in evaluator.metric_groups(study)[0].results_for(study, None)]


@pytest.mark.parametrize(("task", "row", "header"), TABLES, ids=[f"{t} {h}" for t, _, h in TABLES])
@settings(max_examples=8)
@given(
    seed=st.integers(0, 1000),
    added=st.dictionaries(
        st.sampled_from(NAMES),
        st.tuples(st.sampled_from(list(KINDS)), st.integers(0, 2)),
        min_size=1,
        max_size=3,
    ),
)
def test_unrelated_columns_never_give_another_number(task, row, header, seed, added):
    random = Random(seed)
    cells = zip(*(row(random) for _ in range(ROWS)), strict=True)
    columns = list(zip(header.split(","), cells, strict=True))
    expected = results(task, columns)
    for name, (kind, place) in added.items():
        columns.insert(place, (name, [KINDS[kind](random) for _ in range(ROWS)]))
    try:
        assert results(task, columns) == expected
    except Refusal as refusal:
        assert refusal.choices
