"""Which columns hold the truth and each model's output, guessed where they were not chosen."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from metrics_core.problems import Message, Refusal, Rule
from metrics_core.reading import Column
from metrics_core.reading.roles.assigner import RoleAssigner
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.names import OUTPUT, Hint
from metrics_core.study import Study, derived
from metrics_core.study.advice import unused_columns
from metrics_core.study.columns import PREDICTED, SCORE, ColumnRoles, chosen_columns, table
from metrics_core.study.facets import BASELINE_COLUMN, model_column
from metrics_core.study.rows import taken_columns
from metrics_core.study.special_inputs import refuse_lists, refuse_matrix
from metrics_core.tasks.multilabel import headings
from metrics_core.tasks.multilabel.column_kinds import (
    has_decimals,
    has_marks,
    holds_only_flags,
    in_one_column,
    is_flags,
    sampled_labels,
)
from metrics_core.tasks.multilabel.headings import Family, Pattern
from metrics_core.tasks.multilabel.options import LABEL
from metrics_core.tasks.multilabel.sources import Source, read_sets


class Outputs(NamedTuple):
    """One model's predicted sets, its scores, or both."""

    sets: Source | None = None
    scores: Source | None = None

    @classmethod
    def of(cls, source: Source) -> "Outputs":
        return cls(scores=source) if source.has_scores else cls(source)

    @property
    def main(self) -> Source:
        source = self.sets or self.scores
        assert source is not None
        return source


class Assigned(NamedTuple):
    """The truth, and the outputs by the setting that gives them."""

    truth: Source
    predicted: Sequence[Source]
    scores: Sequence[Source]
    notes: Sequence[Message]

    @property
    def models(self) -> list[Outputs]:
        """Each model's outputs.

        The first scores belong to the first predicted sets. Any others are further models.
        """
        each = list(map(Outputs.of, [*self.predicted, *self.scores]))
        first_scores = len(self.predicted)
        if self.predicted and self.scores and each[0].sets and each[first_scores].scores:
            each[0] = each[0]._replace(scores=each.pop(first_scores).scores)
        return each


@derived
def roles(study: Study) -> Assigned:
    refuse_matrix(study)
    refuse_lists(study)
    given = {setting: chosen_columns(study, setting) for setting in (PREDICTED, SCORE)}
    truth, assigner = _truth(study), _assigner(study)
    predicted, scores = (
        list(dict.fromkeys(source_of(study, column) for column in columns))
        for columns in given.values()
    )
    scores = [one._replace(has_scores=True) if one.labels else one for one in scores]
    used = {column for one in (truth, *predicted, *scores) for column in one.columns}
    assigner.free = [one for one in assigner.free if one.column not in used]
    free = {one.column: one for one in assigner.free}
    offered = [one for one in _offered(study) if one.columns[0] in free]
    of_scores = [one for one in offered if one.has_scores]
    if not predicted and not scores:
        of_sets = [one for one in offered if not one.has_scores]
        named = [
            one for one in of_sets if one.labels or Hint.PREDICTED in free[one.columns[0]].hint
        ]
        if named or not of_scores:
            tiers = [[free[one.columns[0]] for one in tier] for tier in (named, of_sets)]
            column = assigner.pick("predicted", *tiers, assigner.only_free()).column
            predicted = [source_of(study, column)]
            if not truth.labels and not study[LABEL]:
                assigner.note_order(Profile(table(study), truth.columns[0]), column)
        else:
            picked = assigner.pick("score", [free[one.columns[0]] for one in of_scores])
            scores = [source_of(study, picked.column)]
    if len(predicted) == len(of_scores) == 1 and not scores and not predicted[0].has_scores:
        scores = of_scores
    columns = [column for one in (truth, *predicted, *scores) for column in one.columns]
    return Assigned(truth, predicted, scores, [*assigner.notes, *unused_columns(study, columns)])


def outputs(study: Study) -> Outputs:
    """The outputs of the study's model. A baseline gets the first model's, for their rows."""
    models, column = roles(study).models, model_column(study)
    if column is None:
        return models[0]
    chosen = next((one for one in models if column == one.main.columns[0]), None)
    return chosen or Outputs.of(source_of(study, column))


def column_roles(study: Study) -> ColumnRoles:
    truth, predicted, scores, _ = roles(study)
    sources = {LABEL: [truth], PREDICTED: predicted, SCORE: scores}
    return {role: [c for one in each for c in one.columns] for role, each in sources.items()}


def is_output(study: Study, column: Column) -> bool:
    """Whether the column could be a model, or is the first of a model's columns."""
    return any(one.columns[0] == column for one in _offered(study))


def source_of(study: Study, column: Column) -> Source:
    """The output that a column holds, or is one of the columns of."""
    truth = _truth(study)
    if column in truth.columns:
        raise Refusal(Message("reading.two_roles", column=shorten(column.name)), setting="label")
    source = next((one for one in _families(study) if column in one.columns), None)
    if source is None:
        profile = Profile(table(study), column)
        if has_decimals(profile) or (truth.labels and is_flags(profile)):
            about = {"column": shorten(column.name), "labels": listed(_labels(study))}
            raise Refusal(Message("multilabel.problem.no_family", **about, rule=Rule.LABEL_SETS))
        return in_one_column(profile)
    if truth.labels and (lacking := [one for one in truth.labels if one not in source.labels]):
        about = {"name": shorten(source.name), "labels": listed(lacking)}
        raise Refusal(Message("multilabel.problem.no_column", **about, rule=Rule.LABEL_SETS))
    return source


def _assigner(study: Study) -> RoleAssigner:
    return RoleAssigner(table(study), taken_columns(study))


def _chosen(study: Study) -> set[Column]:
    settings = PREDICTED, SCORE, BASELINE_COLUMN
    return {column for setting in settings for column in chosen_columns(study, setting)}


def _possible_outputs(study: Study) -> list[Profile]:
    """The columns that no other role has, with those that were chosen as an output."""
    free = {one.column: one for one in _assigner(study).free}
    free |= {one: Profile(table(study), one) for one in _chosen(study)}
    return sorted(free.values(), key=lambda one: one.column.index)


@derived
def _truth(study: Study) -> Source:
    read, given = table(study), list(dict.fromkeys(chosen_columns(study, LABEL)))
    if given[1:]:
        pattern = headings.common_pattern(given)
        family = {pattern.label_in(one.name) or one.name: one for one in given}
        if len(family) < len(given):
            raise Refusal(Message("multilabel.problem.same_label"), setting=LABEL.name)
        return _source(pattern, family)
    assigner = _assigner(study)
    chosen = [*chosen_columns(study, PREDICTED), *chosen_columns(study, SCORE)]
    assigner.free = [one for one in assigner.free if one.column not in chosen]
    of_truth_file = [Profile(read, column) for column in read.truth_file_columns()]
    flags = [one for one in (*assigner.free, *of_truth_file) if is_flags(one)]
    by_pattern = headings.truth_families([one.column for one in flags])
    for pattern, family in by_pattern.items() or _bare_truth(study, flags):
        if not given or given[0] in family.values():
            return _source(pattern, family)
    if given:
        return _checked(Profile(read, given[0]))

    def fits(profile: Profile) -> bool:
        return not has_decimals(profile) and not in_one_column(profile).has_scores

    said = [Profile(read, one) for one in chosen] or assigner.named(Hint.PREDICTED, fits)
    labels = {label for one in said for label in sampled_labels(study, one)}
    tiers = [assigner.named(Hint.TRUE, fits), assigner.named(Hint.LABEL, fits)]
    tiers.append([one for one in assigner.unnamed(fits) if not one.is_id])
    alike = [[one for one in tier if labels & sampled_labels(study, one)] for tier in tiers]
    by_place = [] if chosen else assigner.first_of_pair() or assigner.beside_output()
    return _checked(assigner.pick("label", *alike, *tiers[:2], by_place, tiers[2]))


def _checked(truth: Profile) -> Source:
    source = in_one_column(truth)
    if source.has_scores or has_decimals(truth):
        message = Message("multilabel.problem.not_labels", column=shorten(truth.column.name))
        raise Refusal(message, setting=LABEL.name)
    return source


def _bare_truth(study: Study, flags: Sequence[Profile]) -> list[tuple[Pattern, Family]]:
    """Truth columns that have only a label's name, such as `toxic` beside `toxic_pred`."""
    bare = {one.column.name: one.column for one in flags if not one.hint & OUTPUT}
    others = [one.column for one in _numeric(study)]
    by_pattern = headings.families(list(bare), others, bare=False)
    family = next(iter(by_pattern.values()), {})
    labels = {name: column for name, column in bare.items() if name in family}
    return [(Pattern("", ""), labels)] if len(labels) > 1 else []


def _labels(study: Study) -> Sequence[str]:
    return _truth(study).labels or read_sets(study, _truth(study), None).names


def _numeric(study: Study) -> list[Profile]:
    each = _possible_outputs(study)
    return [one for one in each if is_flags(one) or (one.is_numeric and not has_marks(one))]


@derived
def _families(study: Study) -> list[Source]:
    """The outputs that have a column for each label."""
    truth, labels = _truth(study), _labels(study)
    profiles = {one.column: one for one in _numeric(study) if one.column not in truth.columns}
    by_pattern = headings.families(labels, list(profiles))
    taken, sources = {one for family in by_pattern.values() for one in family.values()}, []
    for pattern, family in by_pattern.items():
        if not truth.labels:
            # A label that is never true has its column too.
            free = profiles.keys() - taken if pattern.hint & OUTPUT else _chosen(study) - taken
            others = ((pattern.label_in(one.name), one) for one in profiles if one in free)
            family |= {label: one for label, one in others if label and label not in family}
        has_scores = not all(holds_only_flags(profiles[one]) for one in family.values())
        sources.append(_source(pattern, family)._replace(has_scores=has_scores))
    return sorted(sources, key=lambda one: one.columns[0].index)


@derived
def _offered(study: Study) -> list[Source]:
    """Every output that the table may hold: families, vectors, and sets with true labels."""
    truth, families, labels = _truth(study), _families(study), set(_labels(study))
    used = {column for one in (truth, *families) for column in one.columns}
    sources = list(families)
    for one in _possible_outputs(study):
        if one.column in used or has_decimals(one) or one.hint in (Hint.ID, Hint.OTHER):
            continue
        source, is_named = in_one_column(one), Hint.PREDICTED in one.hint and not is_flags(one)
        # An unnamed vector of another length than the labels is an embedding, and no output.
        is_vector = source.width and (one.hint & OUTPUT or source.width == len(labels))
        if is_named or is_vector or (not one.is_id and labels & sampled_labels(study, one)):
            sources.append(source)
    return sources


def _source(pattern: Pattern, family: Family) -> Source:
    label_of = {column: label for label, column in family.items()}
    columns = tuple(sorted(label_of, key=attrgetter("index")))
    return Source(str(pattern), columns, tuple(map(label_of.__getitem__, columns)))
