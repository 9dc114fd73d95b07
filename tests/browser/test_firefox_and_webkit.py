"""The main path in Firefox and in WebKit, with the server and then without it."""

import shutil

import pytest
from firefox import firefox_tab
from samples import AUC, TEXT, workbook
from waiting import poll
from webkit import webkit_tab

ENTER, END, HOME, RIGHT = "\ue006", "\ue010", "\ue011", "\ue014"


@pytest.fixture(params=["Firefox", "WebKitGTK"])
def tab(request, tmp_path_factory):
    if request.param == "Firefox":
        open_tab, program = firefox_tab, shutil.which("firefox-esr") or shutil.which("firefox")
    else:
        open_tab, program = webkit_tab, shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
    if program is None:
        pytest.skip(f"{request.param} is not installed; .ci/run names its packages")
    with open_tab(program, tmp_path_factory.mktemp("profile")) as tab:
        yield tab


def element(selector):
    return f"document.querySelector('{selector}')"


def wait(tab):
    state = "document.documentElement.dataset.state"
    poll(lambda: tab.evaluate(state) in ("ready", "error"), "the results")
    assert tab.evaluate(state) == "ready", tab.evaluate(f"{element('#alert')}.textContent")


def shown(tab, selector):
    wait(tab)
    return float(tab.evaluate(f"{element(selector)}.dataset.value"))


def press_on(tab, selector, keys):
    tab.evaluate(f"{element(selector)}.focus()")
    tab.press(keys)


def type_table(tab, text):
    tab.evaluate(f"{element('#data')}.select()")
    press_on(tab, "#data", text.replace("\n", ENTER))


def test_type_slide_reload_change_tabs_and_open_a_file_offline(tab, host, tmp_path):
    tab.goto(host.url + "en/")
    type_table(tab, TEXT)
    assert shown(tab, "[data-metric=auc]") == AUC
    assert shown(tab, "[data-count=tp]") == 2
    stroke = tab.evaluate(f"getComputedStyle({element('.chart .curve')}).stroke")
    assert stroke in ("rgb(23, 84, 143)", "rgb(141, 189, 240)")  # On a light desktop, or a dark.

    press_on(tab, "#slider", END)
    found = shown(tab, "[data-count=tp]")
    assert found < 2

    # Before the reload, since a page that is loading while the worker takes over may miss it.
    poll(lambda: tab.evaluate("Boolean(navigator.serviceWorker.controller)"), "the offline copy")
    tab.reload()
    poll(lambda: tab.evaluate(f"{element('#data')}.value") == TEXT, "the saved input")
    assert shown(tab, "[data-metric=auc]") == AUC
    assert shown(tab, "[data-count=tp]") == found

    for name in ("threshold", "calibration"):
        press_on(tab, "[role=tab][aria-selected=true]", RIGHT)
        wait(tab)
        assert tab.evaluate(f"{element(f'#tab-{name}')}.getAttribute('aria-selected')") == "true"
        assert tab.evaluate(f"{element(f'#panel-{name} .chart')}.getBoundingClientRect().width") > 0
    tab.press(HOME)

    host.stop()
    tab.goto(host.url + "zh/")
    wait(tab)
    type_table(tab, "1,0.9\n0,0.1")
    assert shown(tab, "[data-metric=auc]") == 1
    (tmp_path / "scores.xlsx").write_bytes(workbook())
    tab.choose_file("#file", tmp_path / "scores.xlsx")
    assert shown(tab, "[data-metric=auc]") == AUC

    press_on(tab, "[data-region=roc] [data-exports]", ENTER)
    poll(lambda: tab.evaluate(f"{element('#export-preview img')}?.naturalWidth > 0"), "the preview")
    press_on(tab, "#export-close", ENTER)
    press_on(tab, "[data-region=matrix] [data-exports]", ENTER)
    poll(lambda: tab.evaluate(f"Boolean({element('#export-preview table')})"), "the table")
    press_on(tab, "[data-format=word]", ENTER)
    poll(lambda: tab.evaluate(f"{element('#export-done')}.textContent") == "已复制", "the copy")
