"""The name under which a file is saved."""

import re


def file_name(title: str, suffix: str) -> str:
    """
    >>> file_name("ROC curve: ../a", "svg")
    'roc-curve-a.svg'
    """
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60]
    return f"{stem or 'metric-cards'}.{suffix}"
