"""Drives an installed Firefox through WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
from contextlib import contextmanager

from waiting import PATIENCE_SECONDS, poll
from websockets.sync.client import connect


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        try:
            self._send("browsingContext.reload", context=self._context, wait="complete")
        except NotImplementedError:  # Firefox 115
            self.goto(self.evaluate("location.href"))

    def evaluate(self, expression):
        return self._evaluate(expression).get("value")

    def press(self, keys):
        actions = [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self._send("input.performActions", context=self._context, actions=[keyboard])

    def choose_file(self, selector, path):
        picker = f"document.querySelector('{selector}')"
        node = {"sharedId": self._evaluate(picker)["sharedId"]}
        try:
            self._send("input.setFiles", context=self._context, element=node, files=[str(path)])
        except NotImplementedError:  # Firefox 115
            self.evaluate(f"""{{
              const chosen = new DataTransfer();
              const bytes = new Uint8Array({list(path.read_bytes())});
              chosen.items.add(new File([bytes], {json.dumps(path.name)}));
              {picker}.files = chosen.files;
              {picker}.dispatchEvent(new Event("change", {{ bubbles: true }}));
            }}""")

    def _evaluate(self, expression):
        target = {"context": self._context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE_SECONDS))
        if answer.get("error") == "unknown command":
            raise NotImplementedError(method)
        assert "error" not in answer, answer
        return answer["result"]


@contextmanager
def firefox_tab(executable, profile):
    log = profile / "log.txt"
    command = [executable, "--headless", "--no-remote", "--profile", profile]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--remote-debugging-port=0"], stdout=output, stderr=output
        )
    try:
        address = poll(lambda: re.search(r"ws://\S+(?=\s)", log.read_text()), "Firefox to start")
        with connect(f"{address[0]}/session", proxy=None, ping_interval=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()
