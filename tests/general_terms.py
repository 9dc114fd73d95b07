"""Finds the general terms that clinical wording must not show."""

import re

_GENERAL = {
    "en": r"(?i)\b(thresholds?|recall|precision|TPR|models?|(a|the|its|each) miss(es)?"
    r"|false alarms?|alerts?|(validation|test) rows)\b",
    "zh": "阈值|召回率|精确率|假正率|真正率|模型|个样本|漏报|误报|正类|负类|测试集|告警",
}
# Names that a clinical paper uses too, and what must be typed as it is.
_KEPT = (
    r"(?i)threshold probability|(average|full|double)[ -]precision|auc\(recall, precision\)"
    r"|(logistic|regression) model|--[a-z-]+|\{[^{}]*\}"
    r"|阈值概率|(?<![宏微权])平均精确率|(回归|Logistic |异常检测)模型"
)


def general_terms(text, language):
    """Each general term in the text, with what stands around it."""
    text = re.sub(_KEPT, "", " ".join(text.split()))
    matches = re.finditer(_GENERAL[language], text)
    return [text[max(match.start() - 20, 0) : match.end() + 20] for match in matches]
