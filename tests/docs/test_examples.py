"""Every command and every block of Python in the READMEs and under docs/ runs.

A comment that starts with a literal states its line's value, and one after `print` the output.
"""

import ast
import io
import re
import shlex
import shutil
import sys
import tokenize
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest
import stand_ins
from manual import PAGES, ROOT, name_of
from markdown_it import MarkdownIt

from metrics_core import cli
from metrics_core.api.command_help import EXAMPLES
from metrics_core.tasks import TASKS
from metrics_core.views.translator import translator

FILES = Path(__file__).parent / "files"
COMMAND = re.compile(r"^\s*(?:printf '(.*)' \| )?metrics-core (.*)", re.MULTILINE)


def examples(page):
    """Each block's kind, "python" or "commands", with its text."""
    for block in MarkdownIt().parse(page.read_text("utf-8")):
        if block.type == "fence" and block.info == "python":
            yield "python", block.content
        elif block.type in ("fence", "code_block") and COMMAND.search(block.content):
            yield "commands", block.content


def run_commands(text, monkeypatch):
    for piped, line in COMMAND.findall(text.replace("\\\n", " ")):
        words = shlex.split(line, comments=True)
        words = words[: next((i for i, w in enumerate(words) if w in (">", ">>", "|")), None)]
        options = cli._parser(translator("en", "command")).parse_args(words)
        # These two have tests of their own, and take a minute.
        if words[0] in ("build", "serve"):
            continue
        file = getattr(options, "file", "-")
        is_given = file == "-" or (FILES / file).exists() or file.startswith("site/")
        if words[0] in TASKS and not is_given:
            stand_ins.write_table(Path(file.replace("*", "part")), words[0], options)
        typed = piped.replace("\\n", "\n").encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        assert cli.main(words) in ((0, 3) if "--require" in words else (0,)), line


def run_python(source, names):
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    comments = {t.start[0]: t.string[1:].strip() for t in tokens if t.type == tokenize.COMMENT}
    for statement in ast.parse(source).body:
        code, comment = ast.unparse(statement), comments.get(statement.end_lineno, "")
        if not isinstance(statement, ast.Expr):
            exec(code, names)
            continue
        with redirect_stdout(io.StringIO()) as printed:
            value = eval(code, names)
        if code.startswith("print("):
            if re.search(r"^[\d(\[{-]|\d$", comment):
                assert printed.getvalue().strip() == comment, code
        elif (stated := stated_value(comment)) is not ...:
            decimals = len(repr(stated).partition(".")[2])
            assert (round(value, decimals) if type(stated) is float else value) == stated, code


def stated_value(comment):
    """The literal that a comment is, or starts with before a comma. Otherwise an ellipsis."""
    for text in (comment, comment.partition(", ")[0]):
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval(text)
    return ...


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "site" / "examples", tmp_path / "site" / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=name_of)
def test_a_pages_examples_run_in_order(page, folder, monkeypatch):
    names = stand_ins.variables()
    for kind, text in examples(page):
        if kind == "commands":
            run_commands(text, monkeypatch)
        # Spark needs Java, and is tested apart.
        elif "spark" not in text.lower():
            run_python(text, names)


@pytest.mark.parametrize("name", TASKS)
def test_the_example_in_a_commands_help_runs(name, folder, monkeypatch):
    run_commands(f"metrics-core {name} {EXAMPLES[name]}", monkeypatch)


@pytest.mark.parametrize("source", ["1 / 4  # 0.26", "print(2)  # 3", "[1]  # [2], a list"])
def test_a_wrong_comment_fails(source):
    with pytest.raises(AssertionError):
        run_python(source, {})


def test_a_refused_command_fails(folder, monkeypatch):
    with pytest.raises(AssertionError):
        run_commands("metrics-core binary a.csv --beta x", monkeypatch)
