"""The main path in Firefox, with the server and then without it."""

import shutil

import pytest
from firefox import firefox_tab
from samples import AUC, TEXT, workbook

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
ENTER, END = "\ue006", "\ue010"


def shown(tab, selector):
    tab.wait_until("['ready', 'error'].includes(document.documentElement.dataset.state)")
    assert tab.evaluate("document.documentElement.dataset.state") == "ready"
    return float(tab.evaluate(f"document.querySelector('{selector}').dataset.value"))


@pytest.mark.skipif(FIREFOX is None, reason="Firefox is not installed")
def test_type_slide_and_open_a_file_offline(host, tmp_path_factory, tmp_path):
    with firefox_tab(FIREFOX, tmp_path_factory.mktemp("profile")) as tab:
        tab.goto(host.url + "en/")
        tab.evaluate(
            "{ const data = document.querySelector('#data'); data.focus(); data.select() }"
        )
        tab.press(TEXT.replace("\n", ENTER))
        assert shown(tab, "[data-metric=auc]") == AUC
        assert shown(tab, "[data-count=tp]") == 2

        tab.evaluate("document.querySelector('#slider').focus()")
        tab.press(END)
        assert shown(tab, "[data-count=tp]") < 2

        tab.wait_until("navigator.serviceWorker.controller")
        host.stop()
        tab.goto(host.url + "zh/")
        tab.evaluate(
            "{ const data = document.querySelector('#data'); data.focus(); data.select() }"
        )
        tab.press(f"1,0.9{ENTER}0,0.1")
        assert shown(tab, "[data-metric=auc]") == 1
        (tmp_path / "scores.xlsx").write_bytes(workbook())
        tab.choose_file("#file", tmp_path / "scores.xlsx")
        assert shown(tab, "[data-metric=auc]") == AUC
