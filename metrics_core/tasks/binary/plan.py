"""What a resample of a binary table draws."""

from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Plan
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.sample import sample


@derived
def plan(study: Study) -> Plan:
    data = sample(study)
    if data.units:
        return plans.of_merged(study, data.rows, data.units)
    return plans.of_rows(study, data.rows)
