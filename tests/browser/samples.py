"""One small table in the forms that the runtime's tests need."""

import io

import openpyxl

ROWS = [(1, 0.9), (0, 0.8), (1, 0.7), (0, 0.2)]
AUC = 3 / 4  # Of the four pairs of a positive and a negative, only 0.7 < 0.8 is the wrong way.
TEXT = "".join(f"{label},{score}\n" for label, score in ROWS)
CHINESE_TEXT = "标签,分数\n" + "".join(f"{'否是'[label]},{score}\n" for label, score in ROWS)


def workbook():
    book = openpyxl.Workbook()
    for row in [("label", "score"), *ROWS]:
        book.active.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
