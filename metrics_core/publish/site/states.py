"""The states of a page's slider, drawn at build time so that it moves before Python starts."""

import json
from pathlib import Path

from metrics_core.formula.numbers import full_text
from metrics_core.publish.runtime.downloads import Download, write_compressed
from metrics_core.study import Study
from metrics_core.views.page.layout import Page
from metrics_core.views.page.render import render
from metrics_core.views.translator import Translator


def stored_states(page: Page, study: Study, t: Translator) -> dict[str, object]:
    """The slider's `values`, and for each region that they change, its HTML at each of them.

    A region lists its distinct `forms` together, which is what lets gzip shrink them so well.
    """
    assert page.slider is not None
    name = page.slider.setting.name
    values = list(map(full_text, page.slider.positions(study)))
    drawn = [render(page, study.with_settings(**{name: value}), t).regions for value in values]
    regions = {}
    for region in drawn[0]:
        forms = list(dict.fromkeys(state[region] for state in drawn))
        if len(forms) > 1:
            regions[region] = {"forms": forms, "at": [forms.index(one[region]) for one in drawn]}
    return {"setting": name, "values": values, "regions": regions}


def add_states(out: Path, page: Page, study: Study, t: Translator) -> Download | None:
    """Writes the states of a page that has one slider, and says how `Downloads` finds them."""
    if page.slider is None or not page.slider.positions(study):
        return None
    text = json.dumps(stored_states(page, study, t), ensure_ascii=False, separators=(",", ":"))
    return write_compressed(out, "states/{}", text.encode())
