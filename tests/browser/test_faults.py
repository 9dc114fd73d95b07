"""Whatever goes wrong with the runtime, the user gets a message, a retry, and keeps the input."""

import pytest
from playwright.sync_api import expect
from samples import AUC, TEXT, workbook

START_FILES = ["runtime/worker.*", "runtime/python.*", "runtime/start.*"]


def check_fault_then_retry(calculator, text=TEXT):
    page = calculator.page
    calculator.wait("error")
    assert calculator.alert()
    calculator.host.mend()
    if text:
        expect(page.locator("#data")).to_have_value(text)
    page.click("#retry")
    calculator.wait()
    assert not calculator.alert()
    assert calculator.value("auc") == AUC
    if text:
        expect(page.locator("#data")).to_have_value(text)


@pytest.mark.parametrize("file", START_FILES)
@pytest.mark.parametrize("fault", ["lose", "damage"])
def test_a_missing_or_corrupt_runtime_file(calculator, host, fault, file):
    getattr(host, fault)(file)
    calculator.open(state="error")
    calculator.page.fill("#data", TEXT)
    calculator.wait("error")
    expect(calculator.page.locator("[data-count=tp]")).to_be_hidden()
    check_fault_then_retry(calculator)


def test_a_corrupt_pack_that_only_files_need(calculator, host):
    host.damage("runtime/workbooks.*")
    calculator.open()
    calculator.open_file("scores.xlsx", workbook(), state="error")
    check_fault_then_retry(calculator, text=None)


@pytest.mark.parametrize(
    "death",
    [
        "setTimeout(close)",
        "onmessage = () => close()",
        "onmessage = () => { throw new Error('fatal') }",
    ],
    ids=["silently while idle", "silently in a call", "with an error in a call"],
)
def test_a_dead_worker(calculator, complaints, death):
    page = calculator.open().page
    calculator.paste(TEXT)
    page.workers[0].evaluate(f"() => {{ {death} }}")
    if "onmessage" in death:
        page.locator("#slider").press("ArrowRight")
    check_fault_then_retry(calculator)
    complaints[:] = [text for text in complaints if "fatal" not in text]


def test_too_little_memory_to_start(calculator):
    calculator.page.add_init_script("""
      const { compileStreaming } = WebAssembly;
      WebAssembly.compileStreaming = (source) => globalThis.hasMemory
        ? compileStreaming(source)
        : Promise.reject(new RangeError("Out of memory"));
    """)
    page = calculator.open(state="error").page
    assert "memory" in calculator.alert()
    page.fill("#data", TEXT)
    calculator.wait("error")
    page.evaluate("globalThis.hasMemory = true")
    check_fault_then_retry(calculator)


def test_too_little_memory_for_the_data(calculator):
    (worker,) = calculator.open().page.workers
    worker.evaluate("() => { WebAssembly.Memory.prototype.grow = () => { throw RangeError() } }")
    padded = "".join(f"{line},{'x' * 1000}\n" for line in TEXT.splitlines())
    data = f"label,score,remark\n{padded * 8000}".encode()
    calculator.open_file("large.csv", data, state="error")
    assert "memory" in calculator.alert()
    check_fault_then_retry(calculator, text=None)


def test_a_fault_while_a_file_is_read_keeps_its_own_message(calculator):
    page = calculator.open().page
    page.evaluate("""() => {
      const { arrayBuffer } = File.prototype;
      File.prototype.arrayBuffer = async function () {
        await new Promise((resolve) => globalThis.goOn = resolve);
        return arrayBuffer.call(this).finally(() => setTimeout(() => globalThis.wasRead = true));
      };
    }""")
    calculator.open_file("table.csv", TEXT.encode(), state="busy")
    page.workers[0].evaluate("() => postMessage({ type: 'memory', text: '' })")
    calculator.wait("error")
    page.evaluate("goOn()")
    page.wait_for_function("() => globalThis.wasRead")
    assert "memory" in calculator.alert()
