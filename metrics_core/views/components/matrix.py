"""The binary confusion matrix with its totals: rows are the truth, positive first."""

from markupsafe import Markup

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def matrix_html(
    counts: Confusion, t: Translator, raw: Confusion | None = None, *, transposed: bool = False
) -> Markup:
    """`raw` gives the numbers of rows where `counts` are sums of weights.

    `transposed` makes the rows the prediction, as some textbooks have it.
    """
    exact, shown, rows = counts._asdict(), _shown(counts), raw and raw._asdict()
    return fragment("matrix", t, exact=exact, shown=shown, rows=rows, transposed=transposed)


def matrix_rows(counts: Confusion, t: Translator) -> list[list[str]]:
    shown = _shown(counts)
    tp, fp, fn, tn = (f"{cell.upper()} {shown[cell]}" for cell in counts._fields)
    return [
        ["", t("matrix.predicted_positive"), t("matrix.predicted_negative"), t("matrix.total")],
        [t("matrix.actual_positive"), tp, fn, shown["positives"]],
        [t("matrix.actual_negative"), fp, tn, shown["negatives"]],
        [t("matrix.total"), shown["flagged"], shown["cleared"], shown["all"]],
    ]


def _shown(counts: Confusion) -> dict[str, str]:
    tp, fp, fn, tn = counts
    totals = {"positives": tp + fn, "negatives": fp + tn, "flagged": tp + fp, "cleared": fn + tn}
    numbers = {**counts._asdict(), **totals, "all": sum(counts)}
    return {name: count_text(number) for name, number in numbers.items()}
