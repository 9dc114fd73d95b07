"""What the part of an address after `#` says: which problems, and how they are laid out."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from metrics_core.practice.answers import half_width
from metrics_core.practice.kinds import TOPICS
from metrics_core.problems import Message, Refusal

PRACTICE_PATH = "learn/practice/"
VARIANTS = "ABCDEF"
MOST_EACH = 8
LONGEST_SEED = 30
SHEETS = ("worksheets", "key")

_SEED = re.compile(rf"[\w.-]{{1,{LONGEST_SEED}}}")
_KEYS = ("seed", "topics", "each", "variant", "sheet", "variants")
# A topic that is added later must not lengthen the links that name none.
_USUAL_TOPICS = tuple(TOPICS)[:10]
_USUAL_EACH = 4
_LONGEST_QUOTED = 40


class Address(NamedTuple):
    """A set of problems, with `each` from every topic. A `sheet` prints the first `variants`."""

    seed: str = "1"
    topics: tuple[str, ...] = _USUAL_TOPICS
    each: int = 1
    variant: str = VARIANTS[0]
    sheet: str = ""
    variants: int = 2

    def fragment(self) -> str:
        """
        >>> read_address("topics=top-k,accuracy&seed=Week3").fragment()
        'seed=week3&topics=accuracy,top-k&each=4'
        """
        parts = {"seed": quote(self.seed), "topics": ",".join(self.topics), "each": self.each}
        if self.sheet:
            parts |= {"sheet": self.sheet, "variants": self.variants}
        elif self.variant != VARIANTS[0]:
            parts["variant"] = self.variant
        return "&".join(f"{key}={value}" for key, value in parts.items())


def read_address(fragment: str) -> Address:
    """A part that cannot be read is refused, since a guess would give one student another set."""
    parts: dict[str, str] = {}
    # Decoded first, because some programs encode the `&` of a link too.
    for part in filter(None, half_width(unquote(fragment)).split("&")):
        key, _, value = part.partition("=")
        if key not in _KEYS or key in parts:
            raise _refusal("key", key, keys=_KEYS)
        parts[key] = value
    return address_of(parts)


def address_of(parts: Mapping[str, str]) -> Address:
    usual = Address()
    seed = half_width(parts.get("seed", usual.seed)).strip().lower()
    if not _SEED.fullmatch(seed):
        raise _refusal("seed", seed, most=LONGEST_SEED)
    named = [name.strip() for name in parts.get("topics", ",".join(usual.topics)).split(",")]
    for name in named:
        if name not in TOPICS:
            raise _refusal("topic", name, topics=list(TOPICS))
    variant = parts.get("variant", usual.variant).upper()
    if variant not in tuple(VARIANTS):
        raise _refusal("variant", variant, last=VARIANTS[-1])
    if (sheet := parts.get("sheet", "")) not in ("", *SHEETS):
        raise _refusal("sheet", sheet, sheets=SHEETS)
    return Address(
        seed,
        tuple(name for name in TOPICS if name in named),
        _count(parts, "each", _USUAL_EACH if "topics" in parts else usual.each, MOST_EACH),
        variant,
        sheet,
        _count(parts, "variants", usual.variants, len(VARIANTS)),
    )


def _count(parts: Mapping[str, str], key: str, usual: int, most: int) -> int:
    text = parts.get(key, str(usual))
    if text not in map(str, range(1, most + 1)):
        raise _refusal(key, text, most=most)
    return int(text)


def _refusal(part: str, text: str, **params: object) -> Refusal:
    shown = text[:_LONGEST_QUOTED] + "…" * (len(text) > _LONGEST_QUOTED)
    return Refusal(Message(f"practice.bad.{part}", text=shown, **params))
