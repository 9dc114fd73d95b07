"""docs/commands.md and docs/api.md define the public API, so they must list all of it."""

import argparse
import inspect
import re

import pytest
from manual import DOCS

import metrics_core
from metrics_core import cli
from metrics_core.views.translator import translator

CLASSES = [
    value
    for value in (getattr(metrics_core, name) for name in metrics_core.__all__)
    if inspect.isclass(value) and not issubclass(value, (Exception, tuple, metrics_core.Undefined))
]


def code_in(name):
    """The words that a page sets as code."""
    spans = re.findall(r"(?<!`)`([^`\n]+)`", (DOCS / name).read_text("utf-8"))
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def test_the_commands_page_has_exactly_the_commands_options():
    parser = cli._parser(translator("en", "command"))
    (commands,) = (a.choices for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    options = {
        option
        for command in commands.values()
        for action in command._actions
        for option in action.option_strings
    }
    listed = code_in("commands.md")
    assert set(commands) - listed == set()
    assert {word for word in listed if word.startswith("--")} == options - {"-h"}


@pytest.mark.parametrize("public", CLASSES, ids=lambda public: public.__name__)
def test_the_api_page_has_every_member_of_a_class(public):
    members = {name for name in dir(public) if not name.startswith("_")}
    assert members - code_in("api.md") == set()
