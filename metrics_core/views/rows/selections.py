"""Which rows the tab lists: those that were asked for, or else those that it opens on."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from operator import lt

from metrics_core.inference.comparisons import on_shared_rows
from metrics_core.inference.groups import group_names
from metrics_core.inference.models import Model, models
from metrics_core.numerics.masks import both
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.study.facets import of_group
from metrics_core.study.settings import RawSettings
from metrics_core.views.components.rows_link import ROWS_MENU, ROWS_OF, Address
from metrics_core.views.rows.lister import ALL, MISTAKES, Outcomes, Selection
from metrics_core.views.task import Task

# With more groups than this, one is reached from the Groups tab alone.
_GROUPS_IN_MENU = 30


@dataclass(frozen=True, eq=False)
class Listing:
    """The selected `lines`, among those that the study uses once it has these `facets`.

    `outcomes` are the first model's, and `other` is a second model with its own on the same lines.
    `worst` are whichever of the two put the lines in order.
    """

    address: Address
    name: Message
    facets: RawSettings
    lines: bytes
    outcomes: Outcomes
    worst: Outcomes
    other: tuple[Model, Outcomes] | None = None
    phrase: str = ""

    @cached_property
    def size(self) -> int:
        """How many lines are selected."""
        return self.lines.count(1)


def has_rows(study: Study, task: Task) -> bool:
    """Whether the input is a table of rows, and not typed counts or a matrix."""
    return task.in_use(study).evaluator().rows(study) is not None


@derived
def listing(study: Study, task: Task) -> Listing:
    """The rows that were asked for. An address left over from other data is passed over."""
    # A group that has gone, or two models without a row in common, refuse.
    with suppress(Refusal):
        if (address := _asked_for(study)) and (asked := _listing(study, task, address)):
            return asked
    opening = _listing(study, task, task.rows().offered(study)[0])
    every = opening if opening and opening.size else _listing(study, task, ALL)
    assert every is not None
    return every


def menu_entries(study: Study, task: Task) -> dict[Address, Message]:
    """The selections in the menu, with their names."""
    own = {address: _selection(study, task, address) for address in task.rows().offered(study)}
    entries = {address: selection.name for address, selection in own.items() if selection}
    entries |= {address: name for address, (name, _) in _disagreements(study, task).items()}
    with suppress(Refusal):
        names = group_names(study, task.evaluator())[0].values()
        if len(names) <= _GROUPS_IN_MENU:
            entries |= {("group", name): _group_name(name) for name in names}
    return entries


def menu_value(address: Address) -> str:
    return json.dumps(address, ensure_ascii=False)


def _asked_for(study: Study) -> Address:
    if address := study[ROWS_OF]:
        return address
    try:
        chosen = json.loads(study[ROWS_MENU] or "[]")
    except (ValueError, RecursionError):
        return ()
    return tuple(map(str, chosen)) if isinstance(chosen, list) else ()


def _listing(study: Study, task: Task, address: Address) -> Listing | None:
    if address[0] == "group":
        return _of_group(study, task, address)
    if address[0] in ("better", "worse"):
        return _of_two_models(study, task, address)
    if (selection := _selection(study, task, address)) is None:
        return None
    (name, lines, phrase), outcomes = selection, task.rows().outcomes(study)
    return Listing(address, name, {}, lines(), outcomes, outcomes, phrase=phrase)


def _selection(study: Study, task: Task, address: Address) -> Selection | None:
    lister, (kind, *values) = task.rows(), address
    if kind in lister.kinds:
        return lister.kinds[kind](study, values)
    outcomes = lister.outcomes(study)
    if address == ALL:
        return Selection(Message("rows.of.all"), lambda: _every_line(outcomes))
    if address == MISTAKES:
        return Selection(Message("rows.of.mistakes"), lambda: outcomes.that_are(right=False))
    if named := [outcome for outcome in outcomes.possible if outcome.address == address]:
        return Selection(Message(f"rows.of.{named[0].key}"), lambda: outcomes.having(named))
    return None


def _of_group(study: Study, task: Task, address: Address) -> Listing | None:
    """A group is judged as the Groups tab judges it: units merge, and lists rank, within it."""
    for code, name in group_names(study, task.evaluator())[0].items():
        if (name,) == address[1:]:
            group = of_group(study, code)
            outcomes = task.rows().outcomes(group)
            lines = _every_line(outcomes)
            return Listing(address, _group_name(name), _facets(group), lines, outcomes, outcomes)
    return None


def _group_name(name: str) -> Message:
    return Message("rows.of.group", name=shorten(name))


def _disagreements(study: Study, task: Task) -> dict[Address, tuple[Message, Model]]:
    """Where the first model does better than each other one, and where it does worse."""
    first, *others = models(study, task.evaluator())
    key = "rows.of.closer" if task.rows().outcomes(study).losses else "rows.of.only_right"
    entries: dict[Address, tuple[Message, Model]] = {}
    for other in others:
        ours, theirs = shorten(first.name), shorten(other.name)
        entries["better", other.name] = Message(key, better=ours, worse=theirs), other
        entries["worse", other.name] = Message(key, better=theirs, worse=ours), other
    return entries


def _of_two_models(study: Study, task: Task, address: Address) -> Listing | None:
    if (entry := _disagreements(study, task).get(address)) is None:
        return None
    name, other = entry
    shared = on_shared_rows(task.evaluator(), study, other.study)
    pair: Sequence[Outcomes] = list(map(task.rows().outcomes, shared))
    better, worse = pair if address[0] == "better" else pair[::-1]
    if better.losses and worse.losses:
        lines = bytes(map(lt, better.losses(), worse.losses()))
    else:
        lines = both(better.that_are(right=True), worse.that_are(right=False))
    return Listing(address, name, _facets(shared[0]), lines, pair[0], worse, (other, pair[1]))


def _facets(study: Study) -> RawSettings:
    """A cached listing keeps these and not the study, whose other settings would grow old."""
    return {name: study.settings[name] for name in study.facets}


def _every_line(outcomes: Outcomes) -> bytes:
    return b"\1" * len(outcomes.codes)
