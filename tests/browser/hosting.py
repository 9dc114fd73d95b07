"""A static host for the tests, which can lose a file, damage one, deploy again or go away.

Like GitHub Pages, it lets browsers keep every file for ten minutes, and a new deployment removes
the old one's files at once.
"""

import threading
from functools import partial
from urllib.parse import urlsplit

from metrics_core.publish.site.server import SiteHandler, SiteServer

SUB_PATH = "/someone/metric-cards/"


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        self._faults = {}
        self._server = SiteServer(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + SUB_PATH
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def path_of(self, pattern):
        (path,) = self.folder.glob(pattern)
        return path.relative_to(self.folder).as_posix()

    def lose(self, pattern):
        self._faults[self.path_of(pattern)] = None

    def damage(self, pattern):
        """Change one byte."""
        content = bytearray((self.folder / self.path_of(pattern)).read_bytes())
        content[len(content) // 2] ^= 1
        self._faults[self.path_of(pattern)] = content

    def mend(self):
        self._faults.clear()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SiteHandler):
    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args, directory=str(host.folder))

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/not-the-site")

    def send_response(self, code, message=None):
        super().send_response(code, message)
        if code == 200:
            self.send_header("Cache-Control", "max-age=600")

    def end_headers(self):
        super(SiteHandler, self).end_headers()  # Without the `no-cache` of `metrics-core serve`.

    def do_GET(self):
        path = urlsplit(self.path).path.removeprefix(SUB_PATH)
        self.host.requests.append(path)
        # Dates have whole seconds, too coarse to tell two deployments in one test apart.
        del self.headers["If-Modified-Since"]
        if path not in self.host._faults:
            super().do_GET()
        elif (content := self.host._faults[path]) is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)


def hold_back(page, pattern):
    """Requests for the pattern wait until the function that this returns is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        page.unroute(pattern)

    return release
