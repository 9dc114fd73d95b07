"""Sets predicted with no model: the commonest one, and every label at once (rule 38)."""

from collections.abc import Mapping

from metrics_core.inference.evaluator import Baseline
from metrics_core.metrics.multilabel.sets import members, union
from metrics_core.numerics.sums import totals_by
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study, derived
from metrics_core.study.facets import baseline_name, first_model
from metrics_core.study.learning import Learned, learn
from metrics_core.study.rows import select
from metrics_core.tasks.multilabel.sample import Sample, rows, true_lines, true_sets

_COMMONEST, _EVERY = "commonest_set", "every_label"


def baselines(study: Study) -> list[Baseline]:
    commonest, names = _commonest(study), true_sets(study).names
    labels = [names[label] for label in members(commonest.value)]
    shown = listed(labels) or Message("multilabel.no_label")
    about = Message(f"baseline_is.{_EVERY}", rule=Rule.BASELINES)
    return [
        Baseline.constant(_COMMONEST, Learned(labels, commonest.source), shown),
        Baseline(_EVERY, "chance", about, {}),
    ]


def baseline_sample(study: Study) -> Sample:
    truth, lines = true_sets(study), true_lines(study)
    if baseline_name(study) == _EVERY:
        constant = truth.declared | union(true_lines(first_model(study)))
    else:
        constant = _commonest(study).value
    return Sample(rows(study), truth.names, lines, [constant] * len(lines), truth.declared)


@derived
def _commonest(study: Study) -> Learned[int]:
    def in_training(part: Study) -> int:
        used = select(part, *true_sets(part).typed)
        return _largest(totals_by(used.keep(true_sets(part).sets), used.weights))

    return learn(
        study,
        None,
        in_training,
        lambda own: _largest(totals_by(true_lines(own), rows(own).weights)),
    )


def _largest(sizes: Mapping[int, float]) -> int:
    """Of several sets of one size, the first by its labels, whatever the order of the rows."""
    return max(sorted(sizes), key=sizes.__getitem__)
