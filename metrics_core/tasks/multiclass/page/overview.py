"""What stays in view on the multiclass page: the heat map and the most confused pairs."""

from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.cautions import cautions
from metrics_core.tasks.multiclass.page.heat_map import heat_map_html
from metrics_core.tasks.multiclass.task import CONFUSED_PAIRS
from metrics_core.views.components.fields import Field, field
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

SHARES_OF = settings.choice("shares_of", ("none", "truth", "predicted"), "none").for_page()
TRANSPOSED = settings.flag("transposed").for_page()


@derived
def notes(study: Study, t: Translator) -> str:
    return fragment("notes", t, notes=[*results.input_notes(study), *cautions(study)], remedies={})


@derived
def heat_map(study: Study, t: Translator) -> str:
    raw, transposed = results.raw_matrix(study), study[TRANSPOSED]
    # The choice follows the classes through a transposition, so its wording has to turn with it.
    sides = ("column", "row") if transposed else ("row", "column")
    options = [
        (choice, t(f"setting.shares_of.{choice}", side=t(f"multiclass.side.{side}")))
        for choice, side in zip(SHARES_OF.choices, ("row", *sides), strict=True)
    ]
    shares = Field(SHARES_OF.name, t("setting.shares_of.label"), "menu", study[SHARES_OF], options)
    return fragment(
        "multiclass/matrix",
        t,
        title=t("matrix.weighted_title" if raw else "matrix.title"),
        controls=[shares, field(study, t, TRANSPOSED)],
        table=heat_map_html(
            results.matrix(study), t, raw, shares_of=study[SHARES_OF], transposed=transposed
        ),
    )


@derived
def confused(study: Study, t: Translator) -> str:
    matrix, raw = results.matrix(study), results.raw_matrix(study)
    pairs = [
        (
            matrix.names[cell[0]],
            matrix.names[cell[1]],
            count_text(matrix.cells[cell]),
            t("read_as.rows", count=raw.cells[cell]) if raw else "",
            percent_text(float(matrix.cells[cell] / matrix.classes[cell[0]].support)),
        )
        for cell in matrix.most_confused(min(max(len(matrix.names), 6), CONFUSED_PAIRS))
    ]
    return fragment("multiclass/confused", t, pairs=pairs)
