"""A real Chromium for a page. Its libraries come from local packages, and every other request is refused."""

import hashlib
import json
import re
import shutil
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright
from samples import ROOT

PACKAGES = ROOT / "node_modules"
NUMPY = next(PACKAGES.glob(".numpy/numpy-*.whl"), None)
CHROMIUM = shutil.which("chromium")
READY = bool(CHROMIUM and NUMPY)
_LOCAL = "http://127.0.0.1:"
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def _version(package):
    return json.loads((PACKAGES / package / "package.json").read_text())["version"]


def _local_copy(url):
    """Only of the very versions that a page asks for."""
    folders = {
        f"https://cdn.jsdelivr.net/pyodide/v{_version('pyodide')}/full": PACKAGES / "pyodide",
        f"https://cdn.jsdelivr.net/npm/three@{_version('three')}/build": PACKAGES / "three/build",
    }
    folder, _, name = url.rpartition("/")
    if folder not in folders:
        return None
    if name == "pyodide-lock.json":  # Pyodide's own NumPy is in no package, so NumPy's stands in for it.
        lock = json.loads((folders[folder] / name).read_text())
        lock["packages"]["numpy"] |= {"file_name": NUMPY.name, "sha256": hashlib.sha256(NUMPY.read_bytes()).hexdigest()}
        return json.dumps(lock).encode()
    return (NUMPY if name == NUMPY.name else folders[folder] / name).read_bytes()


class Visit:
    def __init__(self, chromium, path, address="", refusing=None, script="", **settings):
        """`path` is a file, or a URL from `course_site`.

        `refusing` is part of the URLs that are to fail, although there are local copies.
        """
        self.refused = []
        self.errors = []
        self.refusing = refusing
        self.context = chromium.new_context(**{"viewport": {"width": 800, "height": 520}} | settings)
        self.context.route(lambda url: not url.startswith(("file:", "data:", "blob:", _LOCAL)), self._answer)
        self.context.add_init_script(script)
        self.page = self.context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.goto((path if isinstance(path, str) else path.absolute().as_uri()) + address)

    def _answer(self, route):
        url = route.request.url
        if (self.refusing and self.refusing in url) or (body := _local_copy(url)) is None:
            self.refused.append(url)
            route.abort()
            return
        kind = _TYPES.get(url[url.rfind(".") :], "application/octet-stream")
        route.fulfill(body=body, content_type=kind, headers={"access-control-allow-origin": "*"})

    def until_alive(self):
        self.page.wait_for_selector(".slide:not([hidden]) .alive .lane, #status:has-text('stills')")
        assert "stills" not in self.page.inner_text("#status"), self.errors

    def wait_for(self, selector, pattern):
        self.page.locator(selector, has_text=re.compile(pattern)).first.wait_for()

    def texts(self, selector):
        return self.page.evaluate("s => [...document.querySelectorAll(s)].map(found => found.textContent)", selector)


@contextmanager
def course_site(path, policy=None):
    """Serve a page at /talk, under a Content-Security-Policy, and at /course in a frame of 800 by 450 pixels."""
    frame = b'<iframe src="/talk" width="800" height="450" sandbox="allow-scripts" style="border: 0"></iframe>'

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_the_talk = self.path == "/talk"
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            if policy and is_the_talk:
                self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(path.read_bytes() if is_the_talk else frame)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"{_LOCAL}{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
