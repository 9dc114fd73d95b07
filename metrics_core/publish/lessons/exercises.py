"""An exercise: its question, then perhaps `::: hint` and `::: answer`, up to a bare `:::`."""

from markupsafe import Markup

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.mistakes import Place
from metrics_core.views.translator import Translator

END = ""
# Each mark, and those that may come just before it.
_AFTER = {
    "exercise": (END,),
    "hint": ("exercise", "hint"),
    "answer": ("exercise", "hint"),
    END: ("exercise", "hint", "answer"),
}
MARKS = tuple(_AFTER)


class Exercises:
    """Numbers a page's exercises, and gives the HTML that each mark opens and closes."""

    def __init__(self, t: Translator) -> None:
        self._t = t
        self._last = END
        self._opened: list[Place] = []

    def mark(self, name: str, title: str, place: Place, *, nested: bool) -> Markup:
        if nested or self._last not in _AFTER[name]:
            raise Refusal(Message("content.exercise_order"))
        html = Markup("</details>\n" if self._last in ("hint", "answer") else "")
        self._last = name
        if name == END:
            return html + Markup("</section>\n")
        if name != "exercise":
            opening = Markup('<details class="{}"><summary>{}</summary>\n')
            return html + opening.format(f"unfold-{name}", title or self._t(f"learn.{name}"))
        self._opened.append(place)
        number = len(self._opened)
        return Markup(
            '<section class="exercise" id="exercise-{}"><h3>{} <span>{}</span></h3>\n'
        ).format(number, self._t("learn.exercise", number=number), title)

    def finish(self) -> None:
        if self._last != END:
            raise self._opened[-1].mistake(Message("content.exercise_open"))
