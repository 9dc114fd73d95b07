"""The `metrics-core` command."""

import argparse
import io
import json
import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from metrics_core.evaluation import tasks
from metrics_core.evaluation.binary.decisions.records import all_thresholds
from metrics_core.evaluation.settings import Setting
from metrics_core.evaluation.study import Dataset, Study
from metrics_core.evaluation.summary import Task
from metrics_core.problems import Message, Refusal
from metrics_core.views.csv_export import csv_text
from metrics_core.views.refusals import refusal_text
from metrics_core.views.summary_json import summary_json
from metrics_core.views.summary_text import summary_text
from metrics_core.views.words import LANGUAGES, Words, option_name, words

REFUSED = 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    t = words(_language(arguments), "command")
    options = _parser(t).parse_args(_with_negative_values_attached(arguments))
    try:
        options.run(options, t)
    except Refusal as refusal:
        print(refusal_text(refusal, t), file=sys.stderr)
        return REFUSED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again on exit.
        sys.stdout = io.StringIO()
    except OSError as error:
        cause = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        print(t("problem.system", cause=cause), file=sys.stderr)
        return REFUSED
    return 0


def _language(arguments: list[str]) -> str:
    """Read ahead of the other options, since their help is in that language."""
    from_environment = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    spoken = next(from_environment, None) or locale.getlocale()[0] or ""
    default = "zh" if spoken.lower().startswith(("zh", "chinese")) else "en"
    parser = argparse.ArgumentParser(prog="metrics-core", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=default)
    language: str = parser.parse_known_args(arguments)[0].lang
    return language


def _with_negative_values_attached(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--threshold -1e-3` for another option."""
    attached: list[str] = []
    for argument in arguments:
        negative = argument[:1] == "-" and argument[1:].lstrip(".")[:1].isdigit()
        if negative and attached and attached[-1].startswith("--") and "=" not in attached[-1]:
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def _parser(t: Words) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="metrics-core", description=t("site.tagline"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, **defaults: object) -> argparse.ArgumentParser:
        about = t(f"command.{name}")
        added = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        added.add_argument("--lang", choices=LANGUAGES, help=t("option.lang"))
        added.set_defaults(**defaults)
        return added

    for name in tasks.NAMES:
        task = tasks.task(name)
        evaluate = command(name, run=_evaluate, task=task)
        if task.reads_table:
            evaluate.add_argument("file", metavar="FILE", help=t("option.file"))
        evaluate.add_argument("--json", action="store_true", help=t("option.json"))
        if name == "binary":
            evaluate.add_argument("--table", type=Path, metavar="FILE.csv", help=t("option.table"))
        for setting in task.settings:
            _add_option(evaluate, setting, t)

    build = command("build", run=_build)
    build.add_argument(
        "--out", type=Path, default=Path("_site"), metavar="DIR", help=t("option.out")
    )
    build.add_argument("--base-url", metavar="URL", help=t("option.base_url"))
    serve = command("serve", run=_serve, out=Path("_site"), base_url=None)
    serve.add_argument("--port", type=int, default=8000, metavar="N", help=t("option.port"))
    return parser


def _add_option(parser: argparse.ArgumentParser, setting: Setting[Any], t: Words) -> None:
    name, about = option_name(setting.name), t(f"setting.{setting.name}.help").replace("%", "%%")
    if setting.shape == "flag":
        parser.add_argument(name, action="store_const", const="true", help=about)
    else:
        action = "append" if setting.shape == "many" else "store"
        parser.add_argument(
            name, action=action, metavar="|".join(setting.choices) or None, help=about
        )


def _evaluate(options: argparse.Namespace, t: Words) -> None:
    task: Task = options.task
    given = {setting.name: getattr(options, setting.name) for setting in task.settings}
    settings = {
        name: tuple(raw) if isinstance(raw, list) else raw for name, raw in given.items() if raw
    }
    source = b""
    if task.reads_table:
        source = sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes()
    study = Study(Dataset(source, t.language), settings)
    summary = task.summarise_checked(study)
    if path := getattr(options, "table", None):
        if path.exists() and options.file != "-" and path.samefile(options.file):
            raise Refusal(Message("problem.table_is_input"))
        path.write_text(csv_text(all_thresholds(study)), encoding="utf-8", newline="")
    if options.json:
        document = summary_json(task.name, summary, t)
        print(json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2), flush=True)
    else:
        print(summary_text(summary, t), flush=True)


def _build(options: argparse.Namespace, t: Words) -> None:
    # Imported here, so that evaluating a file does not wait for the Markdown libraries.
    from metrics_core.publish.site import build_site

    build_site(options.out, options.base_url)
    print(t("command.built", folder=str(options.out)), flush=True)


def _serve(options: argparse.Namespace, t: Words) -> None:
    from metrics_core.publish.server import make_server

    if not 0 <= options.port < 2**16:
        raise Refusal(Message("problem.port", port=options.port))
    _build(options, t)
    with make_server(options.out, options.port) as server, suppress(KeyboardInterrupt):
        print(t("command.serving", port=server.server_port), flush=True)
        server.serve_forever()
