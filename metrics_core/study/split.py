"""The split column, which says whether a row is for training, validation or test (rule 20)."""

from dataclasses import dataclass
from itertools import compress, count

from metrics_core.problems import Message
from metrics_core.reading import TypedColumn
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import chosen_column, table

_SPELLINGS = {
    "train": ("train", "training", "训练", "训练集"),
    "validation": ("validation", "valid", "val", "验证", "验证集"),
    "test": ("test", "testing", "测试", "测试集"),
}
_PARTS = tuple(_SPELLINGS)
_CODES = {name: code for code, names in enumerate(_SPELLINGS.values()) for name in names}
_UNKNOWN, _MISSING = len(_PARTS), len(_PARTS) + 1

SPLIT = settings.role("split")
# A facet: `study.facet(part="validation")` is the same study on those rows.
PART = settings.choice("part", _PARTS, "test")


@dataclass(frozen=True, eq=False)
class Split(TypedColumn):
    codes: bytes

    def flags(self, part: str) -> bytes:
        """1 for each row of that part."""
        return self._marked(_PARTS.index(part))

    def possible(self, part: str) -> bytes:
        """1 for each row of that part, and for each whose part is not known."""
        return self._marked(_PARTS.index(part), _UNKNOWN, _MISSING)

    def _marked(self, *wanted: int) -> bytes:
        return self.codes.translate(bytes(code in wanted for code in range(256)))

    def has(self, part: str) -> bool:
        return _PARTS.index(part) in self.codes


@derived
def split_column(study: Study) -> Split | None:
    column = chosen_column(study, SPLIT)
    if column is None:
        return None
    classes = table(study).classes(column, limit=None)
    meanings = [*(_CODES.get(name.casefold(), _UNKNOWN) for name in classes.names), _MISSING]
    codes = bytes(map(meanings.__getitem__, classes.codes))
    invalid = list(compress(count(), map(_UNKNOWN.__eq__, codes))) if _UNKNOWN in codes else ()
    return Split(column, classes.missing, invalid, Message("expected.split"), codes)
