"""The conditions of `--require`, such as `diff.auc.low>=-0.01`, as they are typed."""

import math
import operator
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

from metrics_core.formula import Metric
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, settings

REQUIRE = settings.texts("require")

_RELATIONS: dict[str, Callable[[float, float], bool]] = {
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("<=", "≤"), operator.le),
    ">": operator.gt,
    "<": operator.lt,
}
_CONDITION = re.compile(
    r"(?P<groups>groups\.)?(?P<diff>diff\.)?(?P<key>[\w@-]+)(?:\.(?P<end>low|high))?"
    r" *(?P<relation>[<>]=?|[≤≥]) *"
    r"(?P<number>[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))"
    r"(?:e(?P<power>[+-]?[0-9]{1,3}))? *(?P<percent>%)?"
)
# Other names for our metrics, which spelling alone would not lead to.
_SYNONYMS = {
    **dict.fromkeys(("sensitivity", "tpr"), "recall"),
    **dict.fromkeys(("auroc", "roc_auc"), "auc"),
    **dict.fromkeys(("average_precision", "auprc", "pr_auc"), "ap"),
    "ppv": "precision",
    "tnr": "specificity",
    "acc": "accuracy",
}


class Condition(NamedTuple):
    """One condition. `end` is "low" or "high" for an end of the interval, and else None."""

    text: str
    key: str
    in_groups: bool
    is_difference: bool
    end: str | None
    relation: Callable[[float, float], bool]
    digits: str
    power: int
    is_percent: bool

    @classmethod
    def read(cls, typed: str) -> "Condition":
        """
        >>> condition = Condition.read("groups.recall.low >= 80%")
        >>> condition.key, condition.in_groups, condition.end
        ('recall', True, 'low')
        """
        match = _CONDITION.fullmatch(normalize("NFKC", typed).replace("−", "-").lower())
        if match is None or math.isinf(float(f"{match['number']}e{match['power'] or 0}")):
            # An unquoted ">" makes the shell cut the condition short, and redirect the output.
            key = "gate.no_bound" if re.fullmatch(r"[\w.]+", typed) else "gate.unreadable"
            raise Refusal(Message(key, setting=REQUIRE, text=shorten(typed)))
        return cls(
            typed,
            match["key"],
            bool(match["groups"]),
            bool(match["diff"]),
            match["end"],
            _RELATIONS[match["relation"]],
            match["number"],
            int(match["power"] or 0),
            bool(match["percent"]),
        )

    @property
    def is_minimum(self) -> bool:
        return self.relation in (operator.ge, operator.gt)

    def bound(self, metric: Metric) -> float:
        """The bound on the metric's own scale: 10% is 0.1 of recall, but 10 of MAPE."""
        shift = 2 if self.is_percent and metric.kind != "percent" else 0
        return float(f"{self.digits}e{self.power - shift}")

    def check_key(self, keys: Collection[str]) -> None:
        """Refuses a metric that is not among the `keys`, and suggests the nearest."""
        if self.key in keys:
            return
        stem = _SYNONYMS.get(self.key, self.key.split("@")[0])
        near = [key for key in keys if key == stem or stem in key.split("_")]
        near = [stem] if stem in near else near[:3] or get_close_matches(stem, keys, n=1)
        about = {"setting": REQUIRE, "name": shorten(self.key), "keys": list(keys)}
        if near:
            raise Refusal(Message("gate.misspelt", near=near, **about))
        raise Refusal(Message("gate.unknown", **about))


def conditions(study: Study) -> list[Condition]:
    """A blank one is refused too, since an unset variable in CI must not switch the gate off."""
    raw = study.raw(REQUIRE)
    texts = (raw,) if isinstance(raw, str) else raw or ()
    return [Condition.read(text.strip()) for text in texts]
