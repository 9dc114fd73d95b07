"""The counts and the metrics of a multilabel table, with the notes that go with them."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from metrics_core import progress
from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import full_text
from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS, auc_and_ap
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.multiclass.areas import macro_result
from metrics_core.metrics.multiclass.definitions import AVERAGED
from metrics_core.metrics.multilabel.areas import MACRO_AREAS
from metrics_core.metrics.multilabel.counts import Counts
from metrics_core.metrics.multilabel.definitions import OVERALL, PER_LABEL, of_row, set_results
from metrics_core.metrics.multilabel.sets import members, union
from metrics_core.metrics.resampling import CellSizes
from metrics_core.numerics.sums import totals_by
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import chosen_columns
from metrics_core.study.facets import (
    BASELINE_COLUMN,
    baseline_name,
    first_model,
    of_model,
    on_all_rows,
)
from metrics_core.tasks.multilabel import threshold
from metrics_core.tasks.multilabel.baselines import baseline_sample
from metrics_core.tasks.multilabel.options import THRESHOLD
from metrics_core.tasks.multilabel.roles import outputs, roles
from metrics_core.tasks.multilabel.sample import (
    Sample,
    has_scores,
    model_columns,
    model_sample,
    rows,
    scored,
    true_lines,
)
from metrics_core.tasks.one_vs_rest.results import ClassResults, undefined_in

_NO_COLUMN = Undefined(Message("multilabel.undefined.no_column"), Rule.LABEL_AVERAGES)


@derived
def sample(study: Study) -> Sample:
    return baseline_sample(study) if baseline_name(study) else model_sample(study)


@derived
def pair_sizes(study: Study) -> CellSizes:
    """The size of each pair of a true and a predicted set."""
    data = sample(study)
    return totals_by(zip(data.truth, data.predicted, strict=True), data.rows.weights)


@derived
def _label_set(study: Study) -> int:
    """The set of the labels that count. A group or a fold keeps those of all the rows."""
    own = sample(study).declared | union(chain.from_iterable(pair_sizes(study)))
    whole = on_all_rows(study)
    return own if whole is study else own | _label_set(whole)


def label_names(study: Study) -> list[str]:
    return list(map(sample(study).names.__getitem__, members(_label_set(study))))


@derived
def _shared_labels(first: Study) -> set[str]:
    """The labels of all the compared models, over which each one's Hamming loss is taken.

    With only its own labels, a model could lower its loss by inventing some.
    """
    columns = [*model_columns(first)[1:], *chosen_columns(first, BASELINE_COLUMN)]
    studies = [first, *(of_model(first, str(column.index)) for column in columns)]
    return {name for names in map(partial(attempt, label_names), studies) for name in names or ()}


@derived
def counts(study: Study) -> Counts:
    return Counts.of(pair_sizes(study), _label_set(study))


@derived
def row_counts(study: Study) -> Counts:
    """The same counts as numbers of rows, without their weights."""
    data = sample(study)
    if not data.rows.has_weight_column:
        return counts(study)
    sizes = totals_by(zip(data.truth, data.predicted, strict=True), data.rows.counts)
    return Counts.of(sizes, _label_set(study))


@derived
def of_sets(study: Study) -> list[Result]:
    shared = _shared_labels(first_model(study)).union(label_names(study))
    return set_results(counts(study), len(shared))


def overall(study: Study) -> list[Result]:
    return of_sets(study)[: len(OVERALL)]


def averages(study: Study) -> list[Result]:
    return of_sets(study)[len(OVERALL) :]


def micro_f1(study: Study) -> Result:
    return next(one for one in averages(study) if one.metric.key == "micro_f1")


@derived
def labels(study: Study) -> dict[str, ClassResults]:
    """Each label as a binary problem."""
    raw = row_counts(study).labels if rows(study).has_weight_column else {}
    return {
        name: ClassResults(
            own,
            raw.get(label),
            [metric.of(own.values()) for metric in PER_LABEL],
            label_areas(study, name),
        )
        for name, (label, own) in zip(label_names(study), counts(study).labels.items(), strict=True)
    }


def label_areas(study: Study, name: str) -> Sequence[Result]:
    if not has_scores(study):
        return ()
    return areas(study).get(name) or [one.undefined(_NO_COLUMN) for one in OVER_ALL_THRESHOLDS]


def sweep(study: Study, name: str) -> Sweep | None:
    """One label ranked by its score. None if it has no scores."""
    if not has_scores(study) or name not in scored(study).labels:
        return None
    return Sweep.of(*scored(study).labels[name], scored(study).rows.weights)


@derived
def areas(study: Study) -> dict[str, tuple[Result, Result]]:
    """The AUC and AP of each label that has scores."""
    given, by_label = scored(study), {}
    for done, (name, (truth, scores)) in enumerate(given.labels.items()):
        progress.report("areas", done / len(given.labels))
        by_label[name] = auc_and_ap(Sweep.of(truth, scores, given.rows.weights))
    return by_label


@derived
def of_scores(study: Study) -> list[Result]:
    """Macro AUC and macro AP, or nothing without scores."""
    if not has_scores(study):
        return []
    return [macro_result(mean, chain.from_iterable(areas(study).values())) for mean in MACRO_AREAS]


def threshold_in_force(study: Study) -> float | None:
    scores = None if baseline_name(study) else threshold.cut_scores(study, outputs(study))
    return threshold.threshold(study, scores) if scores else None


@derived
def input_notes(study: Study) -> list[Message]:
    notes, own, rule = [*roles(study).notes, *rows(study).notes], outputs(study), Rule.LABEL_SETS
    scores = threshold.cut_scores(study, own)
    source = scores or own.main
    if source.labels and (lacking := [x for x in label_names(study) if x not in source.labels]):
        notes.append(Message("multilabel.note.no_column", labels=listed(lacking), rule=rule))
    if study[THRESHOLD] is None and scores and not threshold.are_probabilities(study, scores):
        cut = full_text(threshold.threshold(study, scores))
        notes.append(Message("multilabel.note.default_threshold", threshold=cut, rule=rule))
    if own.sets and own.scores:
        key = "multilabel.note." + ("scores_decide" if scores else "sets_decide")
        notes.append(Message(key, name=shorten(own.sets.name), rule=rule))
    if not threshold.slider_scores(study) and study[THRESHOLD] is not None:
        notes.append(Message("multilabel.note.no_scores", remedy={THRESHOLD.name: ""}))
    return notes


@derived
def average_notes(study: Study) -> list[Message]:
    """The labels that count as 0, and the rows that are left out of a mean."""
    notes, rule = [], Rule.LABEL_AVERAGES
    for metric in AVERAGED:
        if zeroed := undefined_in(labels(study), metric.key):
            key = f"multilabel.note.zeroed_{metric.key}"
            notes.append(Message(key, labels=listed(zeroed), rule=rule))
    for key, count in undefined_rows(study).items():
        if count:
            notes.append(Message(f"multilabel.note.without_{key}", count=count, rule=rule))
    return notes


def undefined_rows(study: Study) -> dict[str, int]:
    """How many rows have no precision, recall or F1 of their own."""
    kinds = row_counts(study).rows.items()
    return {
        metric.key: int(sum(size for row, size in kinds if of_row(metric, row) is None))
        for metric in AVERAGED
    }


@derived
def score_notes(study: Study) -> list[Message]:
    if not has_scores(study):
        return []
    notes, own = [], scored(study).rows
    if own.indexes != rows(study).indexes:
        notes.append(Message("multilabel.note.own_rows", count=own.tally.used))
        notes += [note for note in own.notes if note not in rows(study).notes]
    for at, area in enumerate(OVER_ALL_THRESHOLDS):
        if lacking := [x for x in label_names(study) if label_areas(study, x)[at].number is None]:
            key = f"multilabel.note.no_{area.key}"
            notes.append(Message(key, labels=listed(lacking), rule=Rule.LABEL_AVERAGES))
    return notes


@derived
def cautions(study: Study) -> list[Message]:
    """Warns of outputs that are unrelated to the truth, reversed, or suspiciously good."""
    if has_scores(study) and threshold.cut_scores(study, outputs(study)):
        # Judged by AUC, a warning does not come and go with the slider.
        auc = of_scores(study)[0]
        return worse_than(auc, 0.5, "note.worse_than_constant") or almost_perfect(
            auc, rows(study).tally.used
        )
    true, said = union(true_lines(study)), union(pair[1] for pair in pair_sizes(study))
    if true and said and not true & said:
        names = [[sample(study).names[k] for k in members(one)] for one in (true, said)]
        about = {"true": listed(names[0], 6), "predicted": listed(names[1], 6)}
        return [Message("multilabel.note.nothing_shared", **about)]
    return almost_perfect(micro_f1(study), rows(study).tally.used)
