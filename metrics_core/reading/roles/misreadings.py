"""Notes on columns that were read as they are written, but were probably meant in another way."""

from collections import Counter

from metrics_core.problems import Message
from metrics_core.reading.roles.checks import correlation
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.pairing import SETTING, pairs_text

# In fewer rows than this, any pairing of the classes can look good.
_ENOUGH_ROWS = 10
_MOSTLY, _SELDOM = 0.7, 0.2
_TRACKS = 0.7
_FEWEST_VALUES = 4


def of_predicted_classes(truth: Profile, predicted: Profile) -> list[Message]:
    """A note if the predictions seem to use the truth's class names for other classes."""
    if predicted.names.keys() == {"1", "-1"} and truth.names.keys() == {"0", "1"}:
        key, pairs = "reading.maybe_outliers", {"-1": "1", "1": "0"}
    else:
        key, pairs = "reading.maybe_mixed_up", _better_pairs(truth, predicted)
    if not pairs:
        return []
    shown = listed([f"{old} → {new}" for old, new in pairs.items()], 6)
    column = shorten(predicted.column.name)
    return [Message(key, column=column, pairs=shown, remedy={SETTING: pairs_text(pairs)})]


def _better_pairs(truth: Profile, predicted: Profile) -> dict[str, str]:
    """Another pairing of predicted with true classes, if it turns a poor model into a good one."""
    rows = Counter(
        (said, actual)
        for said, actual in zip(predicted.cells, truth.cells, strict=True)
        if said and actual
    )
    pairs: dict[str, str] = {}
    for (said, actual), _ in rows.most_common():
        if said not in pairs and actual not in pairs.values():
            pairs[said] = actual
    right = sum(x == y and x is not None for x, y in zip(truth.keys, predicted.keys, strict=True))
    paired, size = sum(map(rows.__getitem__, pairs.items())), rows.total()
    # Classes counted from 0 on one side and from 1 on the other show in fewer rows.
    enough = _ENOUGH_ROWS if pairs.keys() == set(pairs.values()) else 2 * len(pairs)
    is_absurd = size >= enough and right <= _SELDOM * size and paired >= _MOSTLY * size
    is_complete = len(pairs) == len(predicted.names) > 1
    return dict(sorted(pairs.items())) if is_absurd and is_complete else {}


def of_several_labels(truth: Profile, *predicted: Profile) -> list[Message]:
    """A note if a class such as `a|b` looks like several labels in one cell."""
    return [
        Message(
            "reading.several_labels",
            column=shorten(one.column.name),
            name=shorten(name),
            calculator="multilabel",
        )
        for one in (truth, *predicted)
        if (name := one.several_labels)
    ][:1]


def of_far_predictions(truth: Profile, predicted: Profile) -> list[Message]:
    """The likeliest misreading behind predictions that are far worse than the truth's mean."""
    if min(len(set(one.numbers)) for one in (truth, predicted)) < _FEWEST_VALUES:
        return []
    own, other = (max(one.numbers) - min(one.numbers) for one in (truth, predicted))
    is_same_scale = own / 2 <= other <= own * 2 and max(truth.numbers) * max(predicted.numbers) > 0
    tracks = correlation(truth, predicted).size >= _TRACKS
    if tracks and is_same_scale:
        # That is a model with a bias.
        return []
    key = "reading.maybe_other_scale" if tracks else "reading.maybe_unrelated"
    return [Message(key, label=shorten(truth.column.name), other=shorten(predicted.column.name))]
