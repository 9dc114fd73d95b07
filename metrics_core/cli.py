"""The `metrics-core` command."""

import argparse
import io
import json
import locale
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from metrics_core.api.command_help import HelpFormatter, OptionsBySubject, placeholder
from metrics_core.api.conditions import REQUIRE, Condition
from metrics_core.api.files import check_writable, write_file
from metrics_core.api.gate import Requirement, checked_summary
from metrics_core.api.requirements import requirements_json, requirements_text
from metrics_core.engines import options as engines
from metrics_core.inference.models import check_directions
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.study import Dataset, Study
from metrics_core.study.cache import TruthFile, with_jobs_together
from metrics_core.study.files import with_encoding
from metrics_core.study.settings import RawSettings, Setting
from metrics_core.study.wording import WORDING
from metrics_core.tasks import TASKS
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.evidence.setup import SHOWN_METRIC
from metrics_core.views.formats.summary_json import summary_json
from metrics_core.views.formats.summary_text import summary_text
from metrics_core.views.progress_text import progress_bar
from metrics_core.views.report.statements import statements
from metrics_core.views.report.subject import METRICS_SHOWN, Subject
from metrics_core.views.task import Task
from metrics_core.views.translator import LANGUAGES, Translator, option_name, translator

T = TypeVar("T")

DIFFERS, REFUSED, NOT_MET, INTERRUPTED = 1, 2, 3, 130
_MOST_DIFFERENCES = 50


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    t = _translator(arguments)
    options = _parser(t).parse_args(_with_negative_values_attached(arguments))
    try:
        return options.run(options, t) or 0
    except Refusal as refusal:
        print(refusal_text(refusal, t), file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        print(t("problem.interrupted"), file=sys.stderr)
        return INTERRUPTED
    except MemoryError:
        print(t("problem.memory"), file=sys.stderr)
        return REFUSED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again on exit.
        sys.stdout = io.StringIO()
    except OSError as error:
        cause = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        print(t("problem.system", cause=cause), file=sys.stderr)
        return REFUSED
    return 0


def _translator(arguments: list[str]) -> Translator:
    """Reads `--lang` and `--wording` first, since the other options' help depends on them."""
    from_environment = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    spoken = next(from_environment, None) or locale.getlocale()[0] or ""
    default = "zh" if spoken.lower().startswith(("zh", "chinese")) else "en"
    parser = argparse.ArgumentParser(prog="metrics-core", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=default)
    parser.add_argument(option_name(WORDING.name), choices=WORDING.choices, default=WORDING.default)
    chosen = parser.parse_known_args(arguments)[0]
    return translator(chosen.lang, "command", wording=chosen.wording)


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


def _parser(t: Translator) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="metrics-core", description=t("site.tagline"), formatter_class=HelpFormatter
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, **defaults: object) -> argparse.ArgumentParser:
        about = t(f"command.{name}")
        added = commands.add_parser(
            name, help=about, description=about, allow_abbrev=False, formatter_class=HelpFormatter
        )
        added.add_argument("--lang", choices=LANGUAGES, metavar="en|zh", help=t("option.lang"))
        added.set_defaults(**defaults)
        return added

    for load in TASKS.values():
        _add_calculator(commands, load(), t)

    replay = command("replay", run=_replay)
    replay.add_argument("report", type=Path, metavar="REPORT.html", help=t("option.replayed"))
    replay.add_argument("file", nargs="?", metavar="FILE", help=t("option.replayed_on"))
    replay.add_argument("--truth-file", type=Path, metavar="FILE", help=t("option.replayed_truth"))
    replay.add_argument("--json", action="store_true", help=t("option.json"))
    _add_option(replay, WORDING, t)

    build = command("build", run=_build)
    build.add_argument(
        "--out", type=Path, default=Path("_site"), metavar="DIR", help=t("option.out")
    )
    build.add_argument("--base-url", metavar="URL", help=t("option.base_url"))
    serve = command("serve", run=_serve, out=Path("_site"), base_url=None)
    serve.add_argument("--port", type=int, default=8000, metavar="N", help=t("option.port"))
    for site in (build, serve):
        site.add_argument("--content", type=Path, metavar="DIR", help=t("option.content"))
    return parser


def _add_calculator(commands: Any, task: Task, t: Translator) -> None:
    name, about = task.name, t(f"command.{task.name}")
    calculator = commands.add_parser(
        name, help=about, description=about, allow_abbrev=False, add_help=False
    )
    calculator.set_defaults(run=_evaluate, task=task)
    evaluate = OptionsBySubject(calculator, name, t)
    if task.reads_table:
        evaluate.add_argument("file", metavar="FILE", help=t("option.file"))
        evaluate.add_argument(
            "--truth-file", type=Path, metavar="FILE", help=t("option.truth_file")
        )
    evaluate.add_argument("--json", action="store_true", help=t("option.json"))
    evaluate.add_argument("--markdown", action="store_true", help=t("option.markdown"))
    evaluate.add_argument(
        "--require", action="append", metavar="CONDITION", help=t("setting.require.help")
    )
    evaluate.add_argument("--report", type=Path, metavar="FILE.html", help=t("option.report"))
    evaluate.add_argument("--paragraphs", action="store_true", help=t("option.paragraphs"))
    if task.reads_table:
        evaluate.add_argument("--rows", type=Path, metavar="FILE.csv", help=t("option.rows"))
    for table in task.table_files:
        evaluate.add_argument(f"--{table}", type=Path, metavar="FILE", help=t(f"option.{table}"))
    of_engines = (engines.ENGINE, engines.ROUND_SCORES) if task.reads_table else ()
    for setting in (*task.settings, *of_engines, WORDING):
        _add_option(evaluate, setting, t)
    evaluate.add_argument("--lang", choices=LANGUAGES, metavar="en|zh", help=t("option.lang"))
    evaluate.add_argument("-h", "--help", action="help", help=t("option.help"))
    for_report = calculator.add_argument_group(t("help.report"))
    for setting in (*METRICS_SHOWN, *statements(task.statements)):
        _add_option(for_report, setting, t)


def _add_option(
    parser: argparse._ActionsContainer | OptionsBySubject, setting: Setting[Any], t: Translator
) -> None:
    name, about = option_name(setting.name), t(f"setting.{setting.name}.help").replace("%", "%%")
    if setting.shape == "flag":
        parser.add_argument(name, action="store_const", const="true", help=about)
    else:
        action = "append" if setting.shape == "many" else "store"
        parser.add_argument(name, action=action, metavar=placeholder(setting), help=about)


def _evaluate(options: argparse.Namespace, t: Translator) -> int:
    task: Task = options.task
    if options.json and options.markdown:
        raise Refusal(Message("problem.json_and_markdown"))
    for condition in options.require or ():
        Condition.read(condition.strip())
    declared = (*task.settings, WORDING, REQUIRE, *METRICS_SHOWN, *statements(task.statements))
    given = {setting.name: getattr(options, setting.name) for setting in declared}
    settings = {
        name: tuple(raw) if isinstance(raw, list) else raw for name, raw in given.items() if raw
    }
    file = Path(options.file) if task.reads_table and options.file != "-" else None
    truth_path = getattr(options, "truth_file", None)
    _check_outputs(options, filter(None, (file, truth_path)))
    if engines.ENGINE.read(getattr(options, "engine", None)):
        study = _counted(options, settings, t)
    else:
        engines.check_no_rounding(getattr(options, "round_scores", None))
        source = _read(options.file) if task.reads_table else b""
        truth = truth_path and TruthFile(truth_path.read_bytes(), truth_path.name)
        study = Study(Dataset(source, t.language, truth_file=truth), {**settings, **task.fixed})
    with _showing_progress(t):
        try:
            check_directions(study, task.evaluator())
            summary, requirements = _computed(partial(checked_summary, task), study)
            if study[SHOWN_METRIC]:
                Subject.of(task, study).check_metric()
        except Refusal as refusal:
            raise with_encoding(refusal, study) from None
        _write_files(options, study, file, t)
        written = _paragraphs(task, study, t) if options.paragraphs else {}
    # The verdict is in the exit status, whether or not anyone reads to the end.
    try:
        _print_results(options, summary, requirements, written, t)
    except BrokenPipeError:
        sys.stdout = io.StringIO()
    if all(one.holds for one in requirements):
        return 0
    if options.json or options.markdown:
        # That output usually goes to a file, and the log should still say why the step failed.
        print(requirements_text(requirements, t), file=sys.stderr)
    return NOT_MET


def _check_outputs(options: argparse.Namespace, inputs: Iterable[Path]) -> None:
    """Refuses a file to write that is an input or cannot be written, before any work is done."""
    existing = [path for path in inputs if path.exists()]
    for name in (*options.task.table_files, "rows", "report"):
        if path := getattr(options, name, None):
            if path.exists() and any(map(path.samefile, existing)):
                raise Refusal(Message(f"problem.{name}_is_input"))
            check_writable(path)


def _counted(options: argparse.Namespace, settings: RawSettings, t: Translator) -> Study:
    task: Task = options.task
    engines.check_supported(task.name, (name for name, given in vars(options).items() if given))
    if options.file == "-":
        raise Refusal(Message("engine.standard_input"))
    engines.check_installed("DuckDB")
    from metrics_core.engines.files import matching
    from metrics_core.engines.studies import study_of_files

    _check_outputs(options, matching(options.file))
    rounding = {engines.ROUND_SCORES.name: options.round_scores or ""}
    return study_of_files(task, options.file, {**settings, **rounding}, t.language)


def _print_results(
    options: argparse.Namespace,
    summary: Summary,
    requirements: Sequence[Requirement],
    paragraphs: dict[str, str],
    t: Translator,
) -> None:
    task: Task = options.task
    titled = {t(f"report.{name}"): text for name, text in paragraphs.items()}
    if options.json:
        document = summary_json(task.name, summary, t) | requirements_json(requirements, t)
        _print_json({**document, "paragraphs": paragraphs} if paragraphs else document)
    elif options.markdown:
        from metrics_core.api.markdown import summary_markdown

        print(summary_markdown(summary, requirements, task.text, t, titled), flush=True)
    else:
        blocks = [f"{title}\n{text}" for title, text in titled.items()]
        blocks = blocks or [summary_text(summary, task.text, t)]
        print(*filter(None, [*blocks, requirements_text(requirements, t)]), sep="\n\n", flush=True)


def _paragraphs(task: Task, study: Study, t: Translator) -> dict[str, str]:
    from metrics_core.views.report.methods import methods
    from metrics_core.views.report.results import results

    subject = Subject.of(task, study)
    return {"methods": methods(subject, t), "results": results(subject, t)}


def _showing_progress(t: Translator) -> AbstractContextManager[None]:
    return progress_bar(sys.stderr, t) if sys.stderr.isatty() else nullcontext()


def _computed(compute: Callable[[Study], T], study: Study) -> T:
    """Runs `compute`. Only for a progress bar are its jobs listed first, which takes a pass."""
    return with_jobs_together(compute, study) if sys.stderr.isatty() else compute(study)


def _write_files(
    options: argparse.Namespace, study: Study, file: Path | None, t: Translator
) -> None:
    task: Task = options.task
    if rows_path := getattr(options, "rows", None):
        from metrics_core.views.rows.files import every_row_csv

        write_file(rows_path, every_row_csv(study, task))
    for table, columns_of in task.table_files.items():
        if path := getattr(options, table):
            from metrics_core.views.exports.tables.columns import columns_file

            write_file(path, [columns_file(columns_of(study), path.suffix, t)])
    if options.report:
        # Imported here, so that a command that prints does not wait for the charts.
        from metrics_core.views.report.document import report_html

        def report(study: Study) -> str:
            name = file.name if file else None
            return report_html(Subject.of(task, study), t.language, file_name=name)

        write_file(options.report, [_computed(report, study)])


def _replay(options: argparse.Namespace, t: Translator) -> int:
    from metrics_core.views.report.replay import replay

    html = options.report.read_bytes().decode(errors="replace")
    truth = options.truth_file and options.truth_file.read_bytes()
    with _showing_progress(t):
        replayed = replay(html, _read(options.file) if options.file else None, TASKS, truth)
    # The verdict is in the exit status, whether or not anyone reads to the end.
    with suppress(BrokenPipeError):
        if options.json:
            _print_json(replayed.as_json(t))
        else:
            print(*map(t.say, replayed.findings(_MOST_DIFFERENCES)), sep="\n", flush=True)
    return 0 if replayed.agrees else DIFFERS


def _read(file: str) -> bytes:
    return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()


def _print_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2), flush=True)


def _build(options: argparse.Namespace, t: Translator) -> None:
    # Imported here, so that evaluating a file does not wait for the Markdown libraries.
    from metrics_core.publish.site.build import build_site

    for warning in build_site(options.out, options.base_url, options.content):
        print(t.say(warning), file=sys.stderr)
    print(t("command.built", folder=str(options.out)), flush=True)


def _serve(options: argparse.Namespace, t: Translator) -> None:
    from metrics_core.publish.site.server import make_server

    if not 0 <= options.port < 2**16:
        raise Refusal(Message("problem.port", port=options.port))
    _build(options, t)
    with make_server(options.out, options.port) as server, suppress(KeyboardInterrupt):
        print(t("command.serving", port=server.server_port), flush=True)
        server.serve_forever()
