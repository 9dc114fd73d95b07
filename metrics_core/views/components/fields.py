"""Settings as form controls."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from metrics_core.formula.numbers import full_text
from metrics_core.reading import Column, Table
from metrics_core.study import Study, attempt
from metrics_core.study.columns import LOWER_IS_POSITIVE, table
from metrics_core.study.settings import Setting
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

Option = tuple[str, str]


class Field(NamedTuple):
    """A form control. `clears` names the settings that return to their defaults when it changes.

    A `member` is a checkbox that adds its value to a list, after `first` if the list is empty,
    or else to the `defaults` that an empty list stands for.
    `id` is needed only where the same setting has another control on the page.
    """

    name: str
    label: str
    kind: Literal["text", "menu", "check", "member"]
    value: str
    options: Sequence[Option] = ()
    checked: bool = False
    clears: str = ""
    style: str = ""
    placeholder: str = ""
    first: str = ""
    id: str = ""
    defaults: Sequence[str] = ()


def field(
    study: Study,
    t: Translator,
    setting: Setting[Any],
    *,
    shown: str | None = None,
    blank: str = "field.automatic",
) -> Field:
    """The control that a setting's declaration implies. `shown` stands in for a guessed default."""
    label, typed = t(f"setting.{setting.name}.label"), _typed(study, setting)
    if setting.shape == "flag":
        return Field(setting.name, label, "check", "true", checked=study[setting])
    default = shown or _default_text(setting)
    if not setting.choices:
        hint = t.optional(f"setting.{setting.name}.placeholder")
        return Field(setting.name, label, "text", typed or default, placeholder=hint)
    options = [(choice, t(f"setting.{setting.name}.{choice}")) for choice in setting.choices]
    if setting.default is None:
        return menu(study, t, setting, options, guess=shown, blank=blank)
    return Field(setting.name, label, "menu", typed or default, options)


def menu(
    study: Study,
    t: Translator,
    setting: Setting[Any],
    options: Iterable[Option],
    *,
    guess: str | None = None,
    blank: str = "field.automatic",
    clears: Sequence[Setting[Any]] = (),
) -> Field:
    """A menu whose first entry leaves the setting alone, and says what was guessed."""
    listed, typed = list(options), _typed(study, setting)
    names = dict(listed)
    if typed and typed not in names:
        listed.append((typed, typed))
    guessed = t("field.guessed", guess=names.get(guess, guess)) if guess and not typed else t(blank)
    return Field(
        setting.name,
        t(f"setting.{setting.name}.label"),
        "menu",
        typed,
        [("", guessed), *listed],
        clears=" ".join(cleared.name for cleared in clears),
    )


def column_menu(
    study: Study,
    t: Translator,
    setting: Setting[Any],
    guess: Column | None = None,
    *,
    blank: str = "field.automatic",
    clears: Sequence[Setting[Any]] = (),
    among: Callable[[Study], Table] = table,
) -> Field:
    read = attempt(among, study)
    options = (
        [(column.reference, column_title(column, t)) for column in read.columns] if read else []
    )
    reference = guess.reference if guess else None
    return menu(study, t, setting, options, guess=reference, blank=blank, clears=clears)


def member_check(
    study: Study,
    setting: Setting[tuple[str, ...]],
    value: str,
    label: str,
    clears: Sequence[Setting[Any]] = (),
) -> Field:
    """A checkbox that adds one value to a setting that repeats."""
    cleared = " ".join(other.name for other in clears)
    return Field(setting.name, label, "member", value, (), value in study[setting], cleared)


def direction_check(
    study: Study, t: Translator, column: Column, key: str = "setting.lower_is_positive.column"
) -> Field:
    """A checkbox that declares a column's low scores to be the positive ones."""
    label = t(key, column=column_title(column, t))
    return member_check(study, LOWER_IS_POSITIVE, column.reference, label)


def _typed(study: Study, setting: Setting[Any]) -> str:
    raw = study.raw(setting) or ""
    return raw if isinstance(raw, str) else raw[0]


def _default_text(setting: Setting[Any]) -> str:
    default = setting.default
    return full_text(default) if isinstance(default, int | float) else default or ""
