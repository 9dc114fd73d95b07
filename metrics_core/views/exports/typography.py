"""Numbers and intervals as journals set them."""

import re

from metrics_core.views.translator import Translator

_END = r"[-−+]?(?:∞|\d[\d,]*(?:\.\d+)?(?:e[-−+]?\d+)?%?)"
_INTERVAL = re.compile(rf"\[({_END}), ({_END})\]")
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^ \[(～])-(?=[\d∞])")
# Characters that XML cannot hold, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def with_minus_signs(text: str) -> str:
    return _HYPHEN_FOR_MINUS.sub("−", text)


def range_text(low: str, high: str, t: Translator) -> str:
    """Such as "0.630–0.833". A dash would be misread beside a minus sign."""
    key = "export.signed_range" if low[:1] in ("-", "−") else "export.range"
    return t(key, low=with_minus_signs(low), high=with_minus_signs(high))


def journal_numbers(text: str, t: Translator) -> str:
    """One of our own texts, with "0.7 [0.6, 0.8]" as "0.7 (0.6–0.8)"."""
    text = _INTERVAL.sub(lambda ends: f"({range_text(ends[1], ends[2], t)})", text)
    return with_minus_signs(text.strip().removesuffix(" —"))


def has_interval(text: str) -> bool:
    return bool(_INTERVAL.search(text))


def journal_heading(text: str, t: Translator) -> str:
    """A heading, with "95% interval" as "95% CI"."""
    pattern = re.escape(t("interval.title", percent="LEVEL")).replace("LEVEL", r"([\d.]+)")
    return re.sub(pattern, lambda level: t("export.interval", percent=level[1]), text)


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
