import csv
import io

import pytest

from metrics_core.views.formats.csv import csv_text


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_no_text_in_a_csv_starts_a_formula(cell):
    header, row = csv.reader(io.StringIO(csv_text({cell: [cell], "number": [-0.5]})))
    assert header[0][0] == row[0][0] == "'"
    assert row[1] == "-0.5"
