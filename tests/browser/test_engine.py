"""The engine's promises to the page, checked on an engine of the test's own."""

import pytest


@pytest.fixture
def engine_page(calculator, host):
    page = calculator.open().page
    source = host.url + host.path_of("assets/*/js/engine.js")
    page.evaluate("async (url) => { globalThis.engine = new (await import(url)).Engine() }", source)
    return page


def test_stopping_rejects_the_call_and_a_new_worker_needs_no_server(engine_page, host):
    kind = engine_page.evaluate("""async () => {
      await engine.start();
      const call = engine.call({});
      engine.stop();
      return call.catch((fault) => fault.kind);
    }""")
    assert kind == "stopped"
    host.stop()
    assert engine_page.evaluate("engine.start().then(() => 'started')") == "started"


def test_an_exception_in_python_is_a_crash_with_its_traceback(engine_page):
    kind, message = engine_page.evaluate("engine.call({}).catch((f) => [f.kind, f.message])")
    assert kind == "crashed"
    assert 'File "metrics_core/browser.py"' in message


def test_a_download_that_stalls_is_given_up(engine_page):
    engine_page.route("**/*.wasm", lambda route: None)
    engine_page.clock.install()
    engine_page.evaluate("() => { engine.start().catch((f) => globalThis.kind = f.kind) }")
    for _ in range(100):  # The other files' bytes keep it hoping for a while.
        engine_page.clock.run_for(60_000)
        if kind := engine_page.evaluate("globalThis.kind"):
            break
    assert kind == "download"
