"""The site's own examples are read with no note on how they were read."""

import pytest
from pages import CALCULATORS

from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study

EXAMPLES = {f"{name} {one.name}": (name, one) for name in CALCULATORS for one in examples(name)}


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_needs_no_advice(key):
    name, example = EXAMPLES[key]
    study = Study(Dataset(example.text()), example.settings)
    notes = CALCULATORS[name].evaluator().summarise(study).notes
    assert [note.key for note in notes if note.key.startswith("reading.")] == []
