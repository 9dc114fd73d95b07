"""The Rows tab as a user meets it: follow a link, read the sentence and the table, save the CSV."""

import csv
import io
import json

from pages import Worker, soup

from metrics_core.views.formats.csv import csv_text


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


class Page(Worker):
    def __init__(self, table, calculator="binary", language="en", **settings):
        text = table if isinstance(table, str) else csv_text(table)
        super().__init__(text, calculator, language, **settings)
        self.set()

    def set(self, **changes):
        self.settings = {name: raw for name, raw in (self.settings | changes).items() if raw}
        assert self.ask()["results"] == "current", self.regions["refusal"]
        return self

    def select(self, selector, region=None):
        html = self.regions[region] if region else "".join(self.regions.values())
        return soup(html).select(selector)

    def click(self, element):
        button = element if element.name == "button" else element.select_one("button")
        return self.set(**json.loads(button["data-set"]))

    def menu(self):
        return {option.text: option["value"] for option in self.select("#rows_menu option")}

    def choose(self, text):
        return self.set(rows_menu=self.menu()[text], rows_of="", rows_page="")

    def sort_by(self, title):
        buttons = self.select("thead button", "rows-table")
        return self.click([button for button in buttons if button.text == title][-1])

    @property
    def sentence(self):
        return self.select(".answer", "rows-answer")[0].text

    @property
    def lines(self):
        """The line numbers on the page in view."""
        return [int(cell.text) for cell in self.select("tbody th", "rows-table")]

    def saved(self):
        return records(self.act("export", name="rows")["text"])
