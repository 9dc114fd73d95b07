"""Any chart, table or card of a page in another format.

They work from the markup that the page shows, so a new chart or table needs no code here.
"""

import re


def file_name(title: str, suffix: str) -> str:
    """
    >>> file_name("ROC curve: ../a", "svg")
    'roc-curve-a.svg'
    """
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60]
    return f"{stem or 'metric-cards'}.{suffix}"
