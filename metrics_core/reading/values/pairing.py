"""Pairs predicted classes with true ones that are spelled in another way, as `LABEL_0` and `0`."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.classes import Classes, class_key, class_name, with_names

SETTING = "pair_classes"
_SHOWN = 6


def paired(
    truth: Classes, predicted: Classes, pairs: str | None, key: Callable[[str], Hashable] = str
) -> Classes:
    """The predicted classes under the truth's names. Asks if the two have no class in common.

    Classes are the same if their `key` is.
    """
    new_names = _read_pairs(pairs, predicted.names) if pairs else {}
    if new_names:
        shown = listed([f"{old} → {new}" for old, new in new_names.items()], _SHOWN)
        note = Message("reading.paired", column=shorten(predicted.column.name), pairs=shown)
        return replace(with_names(predicted, new_names), notes=(note,))
    if pairs:
        note = Message("reading.not_paired", column=shorten(predicted.column.name))
        predicted = replace(predicted, notes=(note,))
    if not set(map(key, truth.names)).isdisjoint(map(key, predicted.names)):
        return predicted
    plain = plain_pairs(truth.names, predicted.names)
    if not plain and min(len(truth.names), len(predicted.names)) < 2:
        # A model that always gives one answer may well be always wrong.
        return predicted
    offers = [plain] if plain else []
    if not plain and len(truth.names) == len(predicted.names) == 2:
        orders = (truth.names, truth.names[::-1])
        offers = [dict(zip(predicted.names, order, strict=True)) for order in orders]
    message = Message(
        "reading.no_common_class",
        label=shorten(truth.column.name),
        classes=listed(truth.names, _SHOWN),
        other=shorten(predicted.column.name),
        values=listed(predicted.names, _SHOWN),
        example=f"{shorten(predicted.names[0])}={shorten(truth.names[0])}",
    )
    raise Refusal(message, setting=SETTING, choices=list(map(pairs_text, offers)))


def plain_pairs(truth: Collection[str], predicted: Collection[str]) -> dict[str, str]:
    """The true class of each predicted one, if spelling or a closing number leaves no doubt."""
    for key in (class_key, _closing_number):
        known = {key(name): name for name in truth}
        keys = [key(name) for name in predicted]
        is_plain = len(known) == len(truth) and len(set(keys)) == len(keys)
        if is_plain and set(keys) <= known.keys():
            return {name: known[key(name)] for name in predicted}
    return {}


def pairs_text(pairs: Mapping[str, str]) -> str:
    return ",".join(f"{old}={new}" for old, new in pairs.items())


def _closing_number(name: str) -> bool | str:
    match = re.fullmatch(r"\D*?(?:(?<!\w)(-))?0*(\d+)", name)
    return class_key("".join(match.groups("")) if match else name)


def _read_pairs(text: str, names: Collection[str]) -> dict[str, str]:
    """The pairs, if they are meant for a column of these classes. Another model may need none."""
    pairs = {}
    # A comma starts the next pair only if an equals sign follows, since a class may hold either.
    for pair in re.split(r"[,，](?=[^,，]*=)", text):
        splits = [(pair[:at], pair[at + 1 :]) for at, sign in enumerate(pair) if sign == "="]
        named = [(class_name(old) or "", class_name(new) or "") for old, new in splits]
        named = [one for one in named if all(one)]
        if not named:
            raise Refusal(Message("reading.bad_pairs", text=shorten(pair)), setting=SETTING)
        old, new = next((one for one in named if one[0] in names), named[0])
        pairs[old] = new
    return pairs if pairs.keys() <= set(names) or pairs.keys() >= set(names) else {}
