"""A bare static host, which knows no MIME type but a page's, and whose downloads can go wrong."""

import contextlib
import threading
import urllib.parse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SUBFOLDER = "html/1234 é"


class Host(ThreadingHTTPServer):
    """`fault` is what happens to Python's archive: "missing", "cut", "a page" or "held"."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.game, self.fault, self.asked = folder, folder / SUBFOLDER, "", []
        self.release = threading.Event()
        self.game.mkdir(parents=True)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()

    def open_framed(self, browser, page_name):
        """The page and its frame, which is of another site, as on itch.io."""
        source = f"{self.origin}/{urllib.parse.quote(SUBFOLDER)}/{page_name}"
        frame = f'<iframe src="{source}" style="border:0;width:100vw;height:100vh"></iframe>'
        (self.folder / "store.html").write_text(f'<body style="margin:0">{frame}', "utf-8")
        page = browser.new_page(viewport={"width": 640, "height": 360})
        page.set_default_timeout(600_000)
        page.urls, page.console = [], []
        page.context.on("request", lambda request: page.urls.append(request.url))
        page.on("console", lambda message: page.console.append(message.text))
        page.on("pageerror", lambda error: page.console.append(f"ERROR: {error}"))
        page.goto(f"http://localhost:{self.server_port}/store.html")
        return page, page.frames[1]

    def is_own(self, url):
        return urllib.parse.urlsplit(url.removeprefix("blob:")).port == self.server_port


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.server.folder / urllib.parse.unquote(self.path.partition("?")[0])[1:]
        self.server.asked.append(path.name)
        fault = self.server.fault if path.name.endswith("python.pck") else ""
        if fault == "missing" or not path.is_file():
            self.send_error(404)
            return
        content = b"<!doctype html>Not here" if fault == "a page" else path.read_bytes()
        self.send_response(200)
        kind = "text/html; charset=utf-8" if path.suffix == ".html" else "text/plain"
        self.send_header("Content-Type", "text/javascript" if "worklet" in path.name else kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        half = len(content) // 2
        with contextlib.suppress(OSError):
            self.wfile.write(content[:half])
            if fault == "held":
                self.server.release.wait()
            if fault != "cut":
                self.wfile.write(content[half:])

    def log_message(self, *_):
        pass
