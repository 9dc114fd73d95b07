"""Serves a built site on loopback, as a static host would."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike
from pathlib import Path

# Stated here because the system's table varies: Windows can call JavaScript text/plain.
_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves files with fixed types, no listings and the site's own 404 page."""

    def guess_type(self, path: str | PathLike[str]) -> str:
        return _TYPES.get(Path(path).suffix) or super().guess_type(path)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:  # The browser left the page during a download.
            self.close_connection = True

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def list_directory(self, path: str | PathLike[str]) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            super().send_error(code, message, explain)
            return
        body = page.read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", _TYPES[".html"])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, so that the printed address stays in view."""


class SiteServer(ThreadingHTTPServer):
    # A page asks for its modules all at once; the default of 5 makes the rest wait a second.
    request_queue_size = 128


def make_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server for `folder`. With port 0, `server_port` gives the free port chosen."""
    return SiteServer(("127.0.0.1", port), partial(SiteHandler, directory=str(folder)))
