"""Every entry of `QUERY_METRICS` is shown wherever ranking results are, with no further edit."""

import csv
import io

import pytest
from evidence_tables import mixed, summary
from pages import Worker, regions_of, rows, soup

from metrics_core.formula.numbers import result_text
from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.translator import LANGUAGES, translator

COLUMNS = mixed(30) | {"site": ["north"] * 15 + ["south"] * 15}
TABLE = csv_text({name: COLUMNS[name] for name in ("shop", "truth", "a", "b", "site")})
SETTINGS = {"label": "truth", "score": ("a", "b"), "query": "shop", "k": "2", "resamples": "10"}
SETTINGS |= {"relevant_from": "2"}
OPTIONS = [
    *("--label=truth", "--score=a", "--score=b", "--query=shop", "--k=2", "--resamples=10"),
    *("--relevant-from=2", "--intervals", "--group=site"),
]

pytestmark = pytest.mark.parametrize("metric", QUERY_METRICS, ids=lambda metric: metric.key)
languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def whole():
    return summary("ranking", TABLE, **SETTINGS, intervals=True, group="site", per_query=True)


def name_of(metric, language):
    return translator(language).say(metric.mean.name)


def shown(part, metric):
    return result_text(part.result(metric.key).value)


def bounds(interval):
    return "[{}, {}]".format(*map(result_text, interval.bounds))


def region(name, language, **settings):
    return soup(regions_of("ranking", TABLE, language, **SETTINGS, **settings)[name])


def column(table, name):
    """The cells under a heading, by the heading of their row."""
    place = [cell.contents[0] for cell in table.select_one("thead").select("th")].index(name)
    lines = table.select_one("tbody").select("tr")
    return {next(line.th.strings): line.select("th, td")[place].get_text(" ") for line in lines}


@languages
def test_it_has_a_card_for_the_mean_and_one_for_a_query(metric, language, whole):
    card = region("overall-cards", language, intervals="true").select_one(
        f"[data-metric={metric.key}]"
    )
    assert card["data-title"] == name_of(metric, language)
    assert float(card["data-value"]) == whole.result(metric.key).value
    assert card.select_one(".card-interval b").text == bounds(whole.intervals[metric.key])
    card = region("query-cards", language).select_one(f"[data-metric=query_{metric.key}]")
    assert float(card["data-value"]) == whole.parts["queries"]["s0"].result(metric.key).value


@languages
def test_it_is_in_the_table_of_queries_and_its_file(metric, language, whole):
    first, name = whole.parts["queries"]["s0"], translator(language).say(metric.of_query.name)
    assert column(region("query-table", language), name)["s0"] == shown(first, metric)
    file = Worker(TABLE, "ranking", language, **SETTINGS).act("export", name="queries")
    row = next(csv.DictReader(io.StringIO(file["text"])))
    assert float(row[metric.key]) == first.result(metric.key).value


@languages
def test_it_is_in_compare(metric, language, whole):
    name, models = name_of(metric, language), whole.parts["models"].values()
    table = region("compare-table", language, tab="compare", table_intervals="true")
    assert list(column(table, name).values()) == [
        f"{shown(model, metric)} {bounds(model.intervals[metric.key])}" for model in models
    ]
    difference = whole.comparisons[0].differences[metric.key]
    assert (
        bounds(difference.interval)
        in rows(region("compare-differences", language, tab="compare"))[name]
    )
    for chosen in ("compare-verdict", "compare-curves"):
        assert name in region(chosen, language, tab="compare", shown_metric=metric.key).text


@languages
def test_it_is_in_groups(metric, language, whole):
    chosen = {"tab": "groups", "group": "site"}
    assert region("group-fields", language, **chosen).select(f"option[value={metric.key}]")
    table = region("group-results", language, **chosen, shown_metric=metric.key)
    assert column(table, name_of(metric, language)) == {
        name: f"{shown(group, metric)} {bounds(group.intervals[metric.key])}"
        for name, group in whole.parts["groups"].items()
    }


def test_it_is_in_the_commands_json(metric, command, whole):
    document, key = command("ranking", *OPTIONS, "--json", table=TABLE).json, metric.key
    for printed, part in (
        (document, whole),
        (document["models"]["b"], whole.parts["models"]["b"]),
        (document["groups"]["south"], whole.parts["groups"]["south"]),
    ):
        assert printed["metrics"][key]["value"] == part.result(key).value
        assert printed["metrics"][key]["interval"] == list(part.intervals[key].bounds)
    difference = whole.comparisons[0].differences[key]
    assert document["comparisons"][0]["metrics"][key]["interval"] == list(
        difference.interval.bounds
    )


@languages
def test_it_is_in_the_commands_text(metric, language, command, whole):
    lines = command("ranking", *OPTIONS, "--lang", language, table=TABLE).out.splitlines()
    own = [line for line in lines if line.startswith(f"{name_of(metric, language)}  ")]
    assert shown(whole, metric) in own[0]
    assert any(
        bounds(whole.comparisons[0].differences[metric.key].interval) in line for line in own
    )
    south = whole.parts["groups"]["south"]
    cell = f"{shown(south, metric)} {bounds(south.intervals[metric.key])}"
    assert cell in next(line for line in lines if line.startswith("south"))


@languages
def test_it_is_in_the_report(metric, language, command, whole, tmp_path):
    path = tmp_path / "report.html"
    command("ranking", *OPTIONS, "--lang", language, "--report", str(path), table=TABLE)
    report = soup(path.read_text("utf-8"))
    card = report.select_one(f".card[data-metric={metric.key}]")
    assert float(card["data-value"]) == whole.result(metric.key).value
    assert bounds(whole.intervals[metric.key]) in card.text
    assert name_of(metric, language) in report.select_one(".model-table thead").strings
    assert f'"{metric.key}"' in report.select_one("#manifest").text
