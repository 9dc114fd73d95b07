"""Drives WebKitGTK, which stands in for Safari, through WebDriver on a virtual screen."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

from waiting import PATIENCE_SECONDS, poll


class Tab:
    def __init__(self, port):
        self._port = port
        self._path = "/session"
        self._path += "/" + self._send("", capabilities={})["sessionId"]
        self._send("/window/rect", width=1280, height=900)

    def goto(self, url):
        self._send("/url", url=url)

    def reload(self):
        self._send("/refresh")

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def press(self, keys):
        actions = [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")]
        self._send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def choose_file(self, selector, path):
        (element,) = self._send("/element", using="css selector", value=selector).values()
        self._send(f"/element/{element}/value", text=str(path))

    def close(self):
        self._send("", method="DELETE")

    def _send(self, command, method="POST", **params):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        connection.request(method, self._path + command, json.dumps(params))
        with connection.getresponse() as response:
            answer = json.load(response)
        connection.close()
        assert response.status == 200, answer
        return answer["value"]


@contextmanager
def webkit_tab(driver, home):
    with ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE)).stdout.readline()
        folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "DATA")}
        environment = os.environ | folders | {"DISPLAY": f":{int(display)}", "GDK_BACKEND": "x11"}
        port = _free_port()
        stack.enter_context(_running([driver, f"--port={port}"], env=environment))
        poll(lambda: _is_listening(port), "WebKit's driver to start")
        tab = Tab(port)
        stack.callback(tab.close)
        yield tab


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
