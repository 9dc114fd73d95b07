import pytest


@pytest.fixture
def evaluate(command, tmp_path):
    """Runs a calculator for its JSON, with a truth file if its text is given."""

    def run(name, table, *options, truth=None):
        if truth is not None:
            (tmp_path / "truth.csv").write_text(truth, encoding="utf-8")
            options = (*options, "--truth-file", str(tmp_path / "truth.csv"))
        done = command(name, "--json", *options, table=table)
        if done.json:
            done.values = {key: one["value"] for key, one in done.json["metrics"].items()}
            done.notes = "\n".join(done.json["notes"])
        return done

    return run
