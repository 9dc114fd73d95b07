"""The data that a page has named, with the options that the command would take."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.study import Study, derived
from metrics_core.study.columns import table
from metrics_core.study.settings import Raw, RawSettings
from metrics_core.views.formats.summary_json import summary_json
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.layout import OPEN_TAB
from metrics_core.views.page.share import file_fragment, settings_fragment, share_fragment
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator, option_name


@dataclass(frozen=True)
class Data:
    task: Task
    study: Study
    file_name: str = ""

    def summary(self) -> Summary:
        return _summary(self.study, self.task, frozenset(self.study.settings.items()))

    def json(self, t: Translator) -> dict[str, Any]:
        return _json(self.study, self.task, frozenset(self.study.settings.items()), t)

    def with_options(self, options: Sequence[str]) -> Data:
        changed = replace(self, study=self.study.with_settings(**self._settings(options)))
        changed.summary()
        return changed

    def on_its_page(self) -> Study:
        return self.study.with_settings(**self.task.implied, **self.task.fixed)

    def address(self) -> str:
        """From a language's front page to the calculator that holds this data."""
        settings = {name: raw for name, raw in self.on_its_page().settings.items() if raw}
        return f"{self.task.path}#{self._fragment(settings)}"

    def _fragment(self, settings: RawSettings) -> str:
        """As text where it can be, since a student can then edit it."""
        dataset = self.study.dataset
        if not isinstance(dataset.source, bytes):
            return settings_fragment(settings)
        if table(self.study).layout.encoding == "utf-8":
            return share_fragment(dataset.source.decode("utf-8-sig", "replace"), settings)
        return file_fragment(dataset.source, self.file_name, dataset.language, settings)

    def _settings(self, options: Sequence[str]) -> RawSettings:
        known = {option_name(s.name): s for s in (*self.task.settings, OPEN_TAB)}
        settings: dict[str, Raw] = {}
        flags = [option for option, setting in known.items() if setting.shape == "flag"]
        for option, value in read_options(options, known, "option", flags):
            setting = known[option]
            if setting is OPEN_TAB and value not in (tabs := calculator_page(self.task).tabs):
                raise unknown("tab", value, tabs)
            earlier = settings.get(setting.name, ())
            settings[setting.name] = (*earlier, value) if setting.shape == "many" else value
        return settings


def before_options(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    first = next((i for i, word in enumerate(words) if word.startswith("--")), len(words))
    return words[:first], words[first:]


def read_options(
    words: Sequence[str], known: Collection[str], kind: str, flags: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each option with its value. An option that is not `known` is refused as an unknown `kind`."""
    rest = list(words)
    while rest:
        option, equals, value = rest.pop(0).partition("=")
        if option not in known:
            raise unknown(kind, option, known)
        if equals:
            yield option, value
        elif option in flags:
            yield option, "true"
        elif rest and not rest[0].startswith("--"):
            yield option, rest.pop(0)
        else:
            raise Refusal(Message("content.no_value", option=option))


@derived
def _summary(study: Study, task: Task, _settings: object) -> Summary:
    """Kept for each set of options, since a page's figures go back and forth between a few."""
    return task.summarise(study)


@derived
def _json(study: Study, task: Task, settings: object, t: Translator) -> dict[str, Any]:
    return summary_json(task.name, _summary(study, task, settings), t)
