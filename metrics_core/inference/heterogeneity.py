"""Cochran's Q: whether the AUC differs between groups by more than chance (rule 28)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.models import Evaluated
from metrics_core.inference.plans import main_plan
from metrics_core.inference.significance import chi_square_p
from metrics_core.problems import Message, Rule
from metrics_core.study import Study

KEY = "auc"


@dataclass(frozen=True)
class Heterogeneity:
    """The test between groups. Without `p` it is either still `pending` or has a `reason`.

    `left_out` names the groups whose variance is zero or undefined.
    """

    q: float | None = None
    df: int | None = None
    p: float | None = None
    left_out: Sequence[str] = ()
    reason: Message | None = None

    @property
    def pending(self) -> bool:
        return self.p is None and self.reason is None

    def fields(self) -> dict[str, object]:
        why = {"reason": self.reason} if self.reason else {}
        return {"q": self.q, "df": self.df, "p": self.p, "left_out": list(self.left_out), **why}


def heterogeneity(
    study: Study, evaluator: Evaluator, groups: Sequence[Evaluated]
) -> Heterogeneity | None:
    """None unless there are several groups, each with an AUC that was given an interval."""
    if not groups[1:] or any(KEY not in group.summary.intervals for group in groups):
        return None
    if not main_plan(study, evaluator).is_plain:
        return Heterogeneity(reason=Message("heterogeneity.dependent", rule=Rule.BETWEEN_GROUPS))
    if any(group.summary.intervals[KEY].pending for group in groups):
        return Heterogeneity()
    logits = {group.name: _logit_and_weight(group) for group in groups}
    usable = list(filter(None, logits.values()))
    left_out = [name for name, one in logits.items() if one is None]
    if len(usable) < 2:
        reason = Message("heterogeneity.too_few", rule=Rule.BETWEEN_GROUPS)
        return Heterogeneity(left_out=left_out, reason=reason)
    pooled = math.fsum(x * weight for x, weight in usable) / math.fsum(w for _, w in usable)
    q, df = math.fsum(weight * (x - pooled) ** 2 for x, weight in usable), len(usable) - 1
    return Heterogeneity(q, df, chi_square_p(q, df), left_out)


def _logit_and_weight(group: Evaluated) -> tuple[float, float] | None:
    """The logit of the group's AUC, and the inverse of its variance by the delta method."""
    result, working = group.summary.result(KEY), group.summary.intervals[KEY].working
    auc, error = result and result.number, working[0].number if working else None
    if not auc or auc == 1 or not error:
        return None
    return math.log(auc / (1 - auc)), (auc * (1 - auc) / error) ** 2
