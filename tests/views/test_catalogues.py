"""Both languages say the same things."""

import re
from string import Formatter

import pytest

from metrics_core.tasks import TASKS
from metrics_core.views.resources import SITE, TEMPLATES, read_messages
from metrics_core.views.translator import LANGUAGES


def placeholders(language):
    """Plural forms count as one message. Aliases and a glossary are each language's own."""
    found = {}
    for key, text in read_messages(language).items():
        if not key.endswith(".alias") and not key.startswith("clinical."):
            names = {name for _, name, _, _ in Formatter().parse(text) if name}
            found.setdefault(re.sub(r"\.(one|other)$", "", key), set()).update(names)
    return found


def test_both_languages_have_the_same_messages_and_placeholders():
    assert placeholders("zh") == placeholders("en")


def test_both_languages_have_the_same_pages_rules_and_tables():
    def outline(language):
        folder = SITE / language
        marks = re.compile(r"^(?:\{#.*\}|::: \w+|#+(?= ))", re.MULTILINE)
        return {
            path.relative_to(folder): marks.findall(path.read_text("utf-8"))
            for path in folder.rglob("*.md")
        }

    assert outline("zh") == outline("en")


def test_every_key_written_in_the_source_exists():
    sources = [*(SITE.parent / "metrics_core").rglob("*.py"), *TEMPLATES.rglob("*.html")]
    written = re.compile(r'\b(?:t|Message|zero_means)\(\s*"([\w.]+)"\s*[,)]')
    keys = {key for path in sources for key in written.findall(path.read_text("utf-8"))}
    assert len(keys) > 100
    assert keys - set(placeholders("en")) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_has_a_label_and_help(language):
    names = {setting.name for name in TASKS for setting in TASKS[name]().settings}
    wanted = {f"setting.{name}.{part}" for name in names for part in ("label", "help")}
    assert wanted - set(read_messages(language)) == set()
