"""Tells the user what is wrong with the input, and what settles it."""

from metrics_core.problems import Refusal
from metrics_core.study.settings import Setting
from metrics_core.views.components.content import Box, Button, Content, Fragment, fragment
from metrics_core.views.translator import Translator

_MOST_CHOICES = 30


def refusal_text(refusal: Refusal, t: Translator) -> str:
    lines = [t.say(refusal.message), *(f"  {t.say(detail)}" for detail in refusal.details)]
    if refusal.setting == "skip_invalid":
        lines.append(t("hint.skip_invalid"))
    elif refusal.setting and "setting" not in refusal.message.params:
        key = "hint.choose" if refusal.choices else "hint.set"
        choices = refusal.choices[:_MOST_CHOICES]
        lines.append(t(key, setting=t.setting(refusal.setting), choices=choices))
    return "\n".join(lines)


def refusal_notice(refusal: Refusal, t: Translator, *, can_reset: bool = False) -> Content:
    """The message and buttons that settle it. `can_reset` says that blanking the setting would."""
    buttons = answer_buttons(refusal, t, can_reset=can_reset)
    return fragment("refusal", refusal=refusal, buttons=buttons)


def answer_buttons(refusal: Refusal, t: Translator, *, can_reset: bool = False) -> list[Button]:
    name = refusal.setting or ""
    answers = [
        ({name: choice}, _choice_text(name, choice, t))
        for choice in refusal.choices[:_MOST_CHOICES]
    ]
    if name == "skip_invalid":
        answers = [({name: "true"}, t("hint.skip_invalid"))]
    elif name and not answers and (can_reset or _has_default(refusal)):
        answers = [({name: ""}, t("hint.reset"))]
    return [Button(text, settings) for settings, text in answers]


def _choice_text(name: str, choice: str, t: Translator) -> str:
    """A setting's own words for a choice. Names from the user's table are shown as they are."""
    is_wording = choice in ("label", "help", "placeholder", "none", "line", "column")
    return choice if is_wording else t.optional(f"setting.{name}.{choice}") or choice


def refusal_in(content: Content) -> Refusal | None:
    """The refusal that a region shows in place of its results, if it does."""
    if isinstance(content, Fragment):
        refusal = content.variables.get("refusal")
        return refusal if isinstance(refusal, Refusal) else None
    if isinstance(content, Box):
        return refusal_in(content.content)
    return next(filter(None, map(refusal_in, content)), None) if isinstance(content, list) else None


def _has_default(refusal: Refusal) -> bool:
    """Whether what was refused is the text of a setting that can be left blank."""
    params = refusal.message.params
    setting = params.get("setting")
    return isinstance(setting, Setting) and "text" in params and not setting.required
