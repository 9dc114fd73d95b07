"""Reports, and replaying them."""

import csv
import io
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from metrics_core.api.arguments import Language, raw_settings
from metrics_core.api.errors import InputError, input_errors, translator_for
from metrics_core.api.files import write_file
from metrics_core.api.results import Evaluation
from metrics_core.study import Dataset, Study
from metrics_core.study.files import LABEL_SETS, file_table
from metrics_core.tasks import TASKS
from metrics_core.views.report import replay as replaying
from metrics_core.views.report.document import report_html
from metrics_core.views.report.methods import methods
from metrics_core.views.report.results import results
from metrics_core.views.report.statements import statements
from metrics_core.views.report.subject import Subject
from metrics_core.views.report.values import mismatches, values_of
from metrics_core.views.translator import Translator

_MOST_PRINTED = 50


class Paragraphs(NamedTuple):
    """Plain text for the methods and the results section of a paper."""

    methods: str
    results: str


class Replay:
    """The outcome of replaying a report. It is true if the data and every value agree."""

    def __init__(self, outcome: replaying.Replay, t: Translator) -> None:
        self._outcome, self._t = outcome, t
        self.data_matches = outcome.data_matches
        # By each value's path: the report's value, and the one computed now.
        self.differences = {d.path: (d.reported, d.recomputed) for d in outcome.differences}
        # The same for the figures that a later version has corrected, which are no differences.
        self.corrected = {d.path: (d.reported, d.recomputed) for d in outcome.corrected}
        # Whether the version that made the report read the table in another way, and the
        # command's options, by name, that restore that reading.
        self.read_differently = outcome.old_reading is not None
        self.old_reading = outcome.old_reading and outcome.old_reading.options

    def __bool__(self) -> bool:
        return self._outcome.agrees

    def __repr__(self) -> str:
        return "\n".join(map(self._t.say, self._outcome.findings(_MOST_PRINTED)))


def report(
    evaluation: Evaluation,
    path: str | PathLike[str],
    *,
    data: str | PathLike[str] | None = None,
    shown_metric: str | None = None,
    all_metrics: bool = False,
    **stated: str,
) -> None:
    """Write an evaluation's report to `path`, and its columns to the CSV file `data` if named.

    The report holds that file's hash, and that of any `truth_file`, so keep them if the report is
    to be replayed. What only you know goes in `title`, `author`, `model_name`, `population`,
    `period`, `one_row`, `excluded`, `not_for` and, for two classes, `positive_means` and
    `threshold_from`. The conclusion is on `shown_metric`, such as "f1".
    """
    task, t = evaluation._task, evaluation._t
    if evaluation._study.dataset.counted:
        raise InputError(t("engine.refused.report", setting="report()"))
    shown = {"shown_metric": shown_metric, "all_metrics": bool(all_metrics)}
    subject = _subject("report", evaluation, shown, stated)
    truth = evaluation._study.dataset.truth_file
    for output in (Path(one) for one in (path, data) if one is not None):
        if truth and output.is_file() and output.read_bytes() == truth.content:
            raise InputError(t("report.problem.is_truth_file", path=str(output)))
    with input_errors(t):
        if subject.has_table:
            subject = Subject.of(task, _from_a_file(subject.study))
            values = values_of(task, task.summarise(subject.study))
            # A requirement may have added an interval, which is no part of the report.
            own = task.summarise(evaluation._study) if evaluation.requirements else None
            if changed := mismatches(values_of(task, own or evaluation._summary), values):
                raise InputError(t("report.problem.not_a_file", path=changed[0].path))
        html = report_html(subject, t.language, file_name=None if data is None else Path(data).name)
    source = subject.study.dataset.source
    if data is not None and isinstance(source, bytes):
        write_file(Path(data), [source])
    write_file(Path(path), [html])


def paragraphs(
    evaluation: Evaluation, *, shown_metric: str | None = None, **stated: str
) -> Paragraphs:
    """The methods and results paragraphs of a paper, in the evaluation's language and wording.

    The keywords are those of `report`.
    """
    subject = _subject("paragraphs", evaluation, {"shown_metric": shown_metric}, stated)
    with input_errors(t := evaluation._t):
        return Paragraphs(methods(subject, t), results(subject, t))


def replay(
    path: str | PathLike[str],
    data: str | PathLike[str] | None = None,
    *,
    truth_file: str | PathLike[str] | None = None,
    language: Language = "en",
) -> Replay:
    """Compute the values of the report at `path` again from the table `data`, and compare.

    A report that was made with a `truth_file` needs that too.
    """
    t, html = translator_for(language), Path(path).read_bytes().decode(errors="replace")
    with input_errors(t):
        source, truth = (
            None if one is None else Path(one).read_bytes() for one in (data, truth_file)
        )
        return Replay(replaying.replay(html, source, TASKS, truth), t)


def _subject(
    function: str, evaluation: Evaluation, shown: Mapping[str, object], stated: Mapping[str, str]
) -> Subject:
    task = evaluation._task
    if unknown := stated.keys() - {statement.name for statement in statements(task.statements)}:
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")
    with input_errors(evaluation._t):
        settings = raw_settings({**shown, **stated})
        subject = Subject.of(task, evaluation._study.with_settings(**settings))
        subject.check_metric()
    return subject


def _from_a_file(study: Study) -> Study:
    """The same study on the CSV text of its columns, which is what a replay will read."""
    read, text = file_table(study), io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(column.name for column in read.columns)
    rows = zip(*map(read.texts, read.columns), strict=True)
    # An empty line would be passed over, and not counted as left out.
    blank = "{}" if study[LABEL_SETS] else "NA"
    writer.writerows(row if any(row) else [blank] * len(row) for row in rows)
    layout = {"encoding": "utf-8", "separator": "comma", "header": "1"}
    source = text.getvalue().encode(errors="replace")
    dataset = Dataset(source, study.dataset.language, truth_file=study.dataset.truth_file)
    return Study(dataset, {**study.settings, **layout})
