"""What a binary score is the probability of, judged by its name and by any predicted labels."""

import re
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from metrics_core.problems import Message, Remedy
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import any_number, shorten
from metrics_core.reading.values.classes import class_key, class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.labels import binary_labels
from metrics_core.reading.values.names import Hint, is_known_name, name_tokens
from metrics_core.reading.values.pairing import plain_pairs

# Scores that sort the predicted labels in one of this many possible orders did not do so by luck.
_ORDERS = 1000
# With known labels, a name may call a class by any usual word.
_USUAL_WORDS = {
    **{word: word for word in ("no", "yes", "false", "negative", "positive", "阴性", "阳性")},
    **{"neg": "negative", "pos": "positive", "负类": "负", "正类": "正"},
}
# Beside another truth, columns with these names hold predicted labels.
_DECISION = re.compile(r"label|decision|标签|判[定断](结果)?", re.I)


class Meaning(NamedTuple):
    """How scores would become the positive class's probability, and whether that `is_sure`."""

    is_sure: bool = False
    percent: bool = False
    confidence_in: Column | None = None
    other_class: str | None = None

    def offers(self, column: Column) -> list[Message]:
        """A note that offers the conversion, for scores that were read as they are."""
        name, percent = shorten(column.name), {"percent": True} if self.percent else {}
        if labels := self.confidence_in:
            remedy: Remedy = {"confidence_in": labels.reference, **percent}
            key, about = "reading.maybe_confidence", shorten(labels.name)
        elif self.other_class:
            remedy = {"complement": (column.reference,), **percent}
            key, about = "reading.maybe_other_class", shorten(self.other_class)
        else:
            return []
        return [Message(key, column=name, other=about, remedy=remedy)]


def meaning(
    scores: Profile, truth: Profile, predicted: Profile | None, positive: str | None
) -> Meaning:
    percent = not scores.is_probability
    named = _named_class(scores, truth)
    if named is None and predicted and is_confidence(scores, predicted):
        # Scores that are all high may also have been cut at a high threshold.
        is_cut = cut_between(scores, predicted) == 1 and "conf" not in scores.name.lower()
        return Meaning(scores.is_clearly_named and not is_cut, percent, predicted.column)
    wanted = True if positive is None else class_key(class_name(positive) or positive)
    if named is None or class_key(named) == wanted or not scores.lies_within(0, 100):
        return Meaning()
    if positive is None and not truth.is_known_binary:
        return Meaning()
    # `score_0` may be the first model's, which shows in its running the right way.
    is_plain = any_number(named) is None or Hint.PREDICTED not in scores.hint
    is_plain = is_plain and "score" not in scores.name.lower()
    is_sure = not percent and (is_plain or _falls_with(scores, truth, wanted))
    return Meaning(is_sure, percent, other_class=named)


def decisions(columns: Sequence[Profile], truth: Profile) -> Profile | None:
    """The one column beside the scores that is named as predicted labels and holds some."""

    def fits(one: Profile) -> bool:
        if Hint.SCORE in one.hint or not one.is_binary:
            return False
        return one.holds_labels_like(truth) or bool(plain_pairs(truth.names, one.names))

    predicted = [one for one in columns if Hint.PREDICTED in one.hint]
    labelled = [one for one in columns if _DECISION.fullmatch(one.name)]
    fitting = list(filter(fits, predicted)) or list(filter(fits, labelled))
    return fitting[0] if len(fitting) == 1 else None


def of_positive_class(
    pair: Sequence[Profile], truth: Profile, positive: str | None
) -> list[Profile]:
    """Of two columns, the positive class's if each is named after one class; else both."""
    named = [_named_class(one, truth) for one in pair]
    if None in named or named[0] == named[1] or not sum_to_one(pair):
        return list(pair)
    (labels,) = binary_labels(truth.table, [truth.column], positive)
    keys = [class_key(name or "") for name in named]
    wanted = class_key(labels.positive)
    return [pair[keys.index(wanted)]] if wanted in keys else list(pair)


def sum_to_one(columns: Sequence[Profile], whole: float = 1) -> bool:
    """Whether most rows do, as far as two decimals can."""
    rows = zip(*(one.values for one in columns), strict=True)
    close = [abs(sum(filter(None, row)) / whole - 1) <= 0.011 for row in rows]
    return sum(close) * 2 > len(close)


def is_confidence(scores: Profile, predicted: Profile) -> bool:
    """Whether scores are never below one half, whichever label was predicted."""
    if len(predicted.classes) < 2 or not scores.numbers:
        return False
    return scores.lies_within(0.5, 1) or scores.lies_within(50, 100)


def cut_between(scores: Profile, labels: Profile) -> int:
    """1 if some threshold on the scores gives the labels, −1 if their opposite, and else 0."""
    low, high = _by_label(scores, labels)
    if not low or not high or max(low) <= min(high):
        return 1
    return -1 if max(high) <= min(low) else 0


def surely_decides(scores: Profile, labels: Profile) -> bool:
    """Whether the labels were made from these scores: at a usual threshold, or beyond luck."""
    low, high = _by_label(scores, labels)
    if not low or not high or not (direction := cut_between(scores, labels)):
        return False
    if direction < 0:
        low, high = high, low
    usual = 0.5 if scores.is_probability else 0
    return max(low) <= usual <= min(high) or comb(len(low) + len(high), len(low)) >= _ORDERS


def is_cut_at_half(labels: Profile, scores: Profile) -> bool:
    """Whether in every row of the table the label is the score cut at one half."""
    low, high = _by_label(scores, labels)
    if not low or not high or not scores.is_soft_probability:
        return False
    if not max(low) <= 0.5 <= min(high) and (
        labels.is_known_binary or not max(high) <= 0.5 <= min(low)
    ):
        return False
    classes = labels.table.classes(labels.column)
    rows = zip(classes.codes, scores.all_values(), strict=True)
    seen = {(code, value > 0.5) for code, value in rows if value < 0.5 or value > 0.5}
    sides = [code for code, _ in seen if code < len(classes.names)]
    return len(sides) == len(set(sides))


def _by_label(scores: Profile, labels: Profile) -> tuple[list[float], list[float]]:
    """The sampled scores of the rows labelled as the first class, and as the second."""
    low: list[float] = []
    high: list[float] = []
    top = max(filter(None, labels.coded), default=None)
    for value, code in zip(scores.values, labels.coded, strict=True):
        if value is not None and code is not None:
            (high if code == top else low).append(value)
    return low, high


def _falls_with(scores: Profile, truth: Profile, positive: bool | str) -> bool:
    rows = [
        (key == positive, value)
        for key, value in zip(truth.keys, scores.values, strict=True)
        if key is not None and value is not None
    ]
    mean = sum(value for _, value in rows) / max(len(rows), 1)
    return sum(value - mean for is_positive, value in rows if is_positive) < 0


def _named_class(scores: Profile, truth: Profile) -> str | None:
    """The class in a name such as `prob_0`, `.pred_ham`, `P_BAD1` or 阴性概率."""
    usual = _USUAL_WORDS if truth.is_known_binary else ()
    for name in [*sorted(truth.names, key=len, reverse=True), *usual]:
        rest, times = _as_words(name).subn(" ", " ".join(name_tokens(scores.name)), count=1)
        rest = _as_words(truth.name).sub(" ", rest)
        # A name's words have no sign, so `prob_1` must not match the class −1.
        if times and is_known_name(rest) and "model" not in rest and not name.startswith("-"):
            return _USUAL_WORDS.get(name, name) if name not in truth.names else name
    return None


def _as_words(name: str) -> re.Pattern[str]:
    words = re.escape(" ".join(name_tokens(name))) or "(?!)"
    return re.compile(rf"(?<![a-z0-9]){words}(?![a-z0-9])")
