"""The lines in one cell of a class's 2×2 matrix."""

from metrics_core.numerics.masks import mask_of, paired

# By their codes: twice whether a line is of the class, plus whether it was predicted to be.
CELLS = ("tn", "fp", "fn", "tp")


def lines_in(cell: str, is_true: bytes, is_predicted: bytes) -> bytes:
    return mask_of(paired(is_true, is_predicted), {CELLS.index(cell)})
