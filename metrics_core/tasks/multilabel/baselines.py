"""Sets predicted with no model: the commonest one, and every label at once (rule 38)."""

from collections.abc import Mapping

from metrics_core.metrics.multilabel.sets import union
from metrics_core.numerics.sums import totals_by
from metrics_core.study import Study, derived
from metrics_core.study.facets import baseline_name, first_model
from metrics_core.study.learning import Learned, learn
from metrics_core.study.rows import select
from metrics_core.tasks.multilabel.sample import Sample, rows, true_lines, true_sets

COMMONEST_SET, EVERY_LABEL = "commonest_set", "every_label"


def baseline_sample(study: Study) -> Sample:
    truth, lines = true_sets(study), true_lines(study)
    if baseline_name(study) == EVERY_LABEL:
        constant = truth.declared | union(true_lines(first_model(study)))
    else:
        constant = commonest_set(study).value
    return Sample(rows(study), truth.names, lines, [constant] * len(lines), truth.declared)


@derived
def commonest_set(study: Study) -> Learned[int]:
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
    """The commonest set. A tie goes by the labels, so the order of the rows does not matter."""
    return max(sorted(sizes), key=sizes.__getitem__)
