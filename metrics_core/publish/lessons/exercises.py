"""An exercise: its question, then perhaps `::: hint` and `::: answer`, up to a bare `:::`."""

from markupsafe import Markup

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.mistakes import Place
from metrics_core.views.translator import Translator

END = ""
_MAY_FOLLOW = {
    "exercise": (END,),
    "hint": ("exercise", "hint"),
    "answer": ("exercise", "hint"),
    END: ("exercise", "hint", "answer"),
}
DIRECTIVES = tuple(_MAY_FOLLOW)


class Exercises:
    """Numbers a page's exercises, and renders their directives."""

    def __init__(self, t: Translator) -> None:
        self._t = t
        self._last = END
        self.ids: list[str] = []
        self._opened: list[Place] = []

    def render(self, name: str, title: str, place: Place, *, nested: bool) -> Markup:
        if nested or self._last not in _MAY_FOLLOW[name]:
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
        self.ids.append(f"exercise-{number}")
        return Markup('<section class="exercise" id="{}"><h3>{} <span>{}</span></h3>\n').format(
            self.ids[-1], self._t("learn.exercise", number=number), title
        )

    def finish(self) -> None:
        if self._last != END:
            raise self._opened[-1].mistake(Message("content.exercise_open"))
