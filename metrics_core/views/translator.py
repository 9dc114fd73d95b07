"""Turns the core's keys and parameters into sentences."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from metrics_core.formula import Expression
from metrics_core.formula.notations import LaTeX, MathML, Text
from metrics_core.formula.numbers import full_text
from metrics_core.problems import Message, Remedy
from metrics_core.study import Study, attempt
from metrics_core.study.settings import Setting
from metrics_core.study.wording import GENERAL, WORDING
from metrics_core.views.resources import read_messages
from metrics_core.views.spacing import filled

if TYPE_CHECKING:
    from metrics_core.views.glossary import Glossary

LANGUAGES = ("en", "zh")

Medium = Literal["page", "command", "python"]


class Translator:
    """Words messages in one language and wording, for one medium: the page, the command or Python.

    A catalogue may word a key for one medium as `key@command`, and for a count as `key.one` and
    `key.other`. `home` is the way from the page being written to its language's front page.
    """

    def __init__(self, language: str, medium: Medium, home: str, wording: str) -> None:
        self.language = language
        self.medium = medium
        self.home = home
        self.wording = wording
        self._catalogue = _catalogue(language)
        self._glossary = None if wording == GENERAL else _glossary(language, wording)
        self._plain: dict[str, str] = {}
        self.text = Text(self._symbol)
        self.mathml = MathML(self._symbol)
        self.latex = LaTeX(self._symbol)

    def __call__(self, key: str, /, **params: object) -> str:
        if not params and key in self._plain:
            return self._plain[key]
        template = self._find(key, params.get("count"))
        if template is None:
            raise KeyError(f"no message {key!r} in {self.language}")
        text = filled(template, {name: self._shown(value) for name, value in params.items()})
        if not params:
            self._plain[key] = text
        return text

    def worded_for(self, study: Study) -> Translator:
        """This translator in the study's wording. One that is mistyped is refused elsewhere."""
        wording = attempt(lambda study: study[WORDING], study) or GENERAL
        return translator(self.language, self.medium, self.home, wording)

    def in_language(self, language: str) -> Translator:
        return translator(language, self.medium, self.home, self.wording)

    def reworded(self, texts: Iterable[str]) -> list[str]:
        """Texts that were written in general wording, such as a page's shell, in this one."""
        if self._glossary is None:
            return list(texts)
        keys, glossary = {text: key for key, text in self._catalogue.items()}, self._glossary
        return [
            glossary.message(keys[text], text) if text in keys else glossary.prose(text)
            for text in texts
        ]

    def say(self, message: Message) -> str:
        sentence = self(message.key, **message.params)
        remedy = message.params.get("remedy")
        if self.medium == "page" or not isinstance(remedy, Mapping) or not any(remedy.values()):
            return sentence
        offer = self("hint.remedy", action=self.remedy(message), options=self.options(remedy))
        return self.paragraph([sentence, offer])

    def remedy(self, message: Message) -> str:
        """What the message's `remedy` does, in a few words."""
        return self(f"{message.key}_remedy", **message.params)

    def options(self, settings: Remedy) -> str:
        """Settings as they are typed in Python, or else in a terminal.

        >>> translator("en", "command").options({"score": ("a", "b c"), "percent": True})
        "--score a --score 'b c' --percent"
        """
        given = {name: raw for name, raw in settings.items() if raw}
        if self.medium == "python":
            return ", ".join(f"{name}={raw!r}" for name, raw in given.items())
        from shlex import join

        words = []
        for name, raw in given.items():
            if isinstance(raw, bool):
                words.append(option_name(name))
                continue
            for text in (raw,) if isinstance(raw, str) else raw:
                words += [option_name(name), text]
        return join(words)

    def name(self, title: str | Message) -> str:
        """A model's title: the user's own text, or one of our messages."""
        return title if isinstance(title, str) else self.say(title)

    def paragraph(self, sentences: Iterable[str]) -> str:
        """Joins sentences, which in Chinese have no space between them."""
        return self.optional("report.between").join(filter(None, sentences))

    def optional(self, key: str) -> str:
        return self._find(key, None) or ""

    def setting(self, name: str) -> str:
        if self.medium == "page":
            return self("quoted", text=self(f"setting.{name}.label"))
        return option_name(name) if self.medium == "command" else name

    def _find(self, key: str, count: object) -> str | None:
        plural = "one" if count == 1 else "other"
        for form in (f"{key}@{self.medium}", key, f"{key}.{plural}"):
            if (template := self._catalogue.get(form)) is not None:
                return self._glossary.message(form, template) if self._glossary else template
        return self._catalogue.get(f"{key}.{plural}")

    def _symbol(self, name: str) -> str:
        return self(f"symbol.{name}")

    def _shown(self, value: object) -> Any:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, Expression):
            return self.text.write(value)
        if isinstance(value, Setting):
            return self.setting(value.name)
        if isinstance(value, list | tuple):
            return self("comma").join(str(self._shown(item)) for item in value)
        return full_text(value) if isinstance(value, float) else value


def translator(
    language: str, medium: Medium = "page", home: str = "", wording: str = GENERAL
) -> Translator:
    """The one translator with these traits. Regions are cached by it."""
    return _translator(language, medium, home, wording)


_translator = cache(Translator)
_catalogue = cache(read_messages)


@cache
def _glossary(language: str, wording: str) -> Glossary:
    from metrics_core.views.glossary import Glossary

    return Glossary(_catalogue(language), wording)


def option_name(setting_name: str) -> str:
    return "--" + setting_name.replace("_", "-")
