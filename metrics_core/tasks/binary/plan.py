"""What a resample of a binary table draws."""

from dataclasses import replace

from metrics_core.inference import plans
from metrics_core.inference.bootstrap import FixedClasses, Plan
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.study import Study, derived
from metrics_core.study.facets import member
from metrics_core.tasks.binary.sample import sample


@derived
def plan(study: Study) -> Plan:
    data = sample(study)
    if data.units:
        drawn = replace(plans.of_merged(study, data.rows, data.units), weights=data.weights)
    else:
        drawn = plans.of_rows(study, data.rows)
    # A group's prevalence is still an estimate.
    if data.reweighting is None or member(study):
        return drawn
    target = data.reweighting.target
    totals = float(target.negatives * target.factor), float(target.positives)
    members = data.truth.translate(OTHER_CLASS), data.truth
    return replace(drawn, fixed_classes=FixedClasses(members, totals))
