"""The program in a pseudo-terminal, a proxy in front of it, and phones in Chromium. All on loopback."""

import fcntl
import http.client
import http.server
import os
import pty
import re
import shutil
import struct
import subprocess
import tempfile
import termios
import threading
import time

import pyte

# Only a failing test waits this long, in seconds.
PATIENCE = 60
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def wait_until(is_met, describe):
    deadline = time.monotonic() + PATIENCE
    while not (found := is_met()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return found


class Host:
    def __init__(self, program, *arguments):
        self.home = tempfile.TemporaryDirectory()
        self.terminal, its_side = pty.openpty()
        fcntl.ioctl(its_side, termios.TIOCSWINSZ, struct.pack("4H", 30, 120, 0, 0))
        self.process = subprocess.Popen(
            [os.path.abspath(program), *arguments, "--phones", "--listen", "127.0.0.1:0"],
            stdin=its_side, stdout=its_side, stderr=its_side, cwd=self.home.name, start_new_session=True,
            env={"TERM": "xterm-256color", "LADDERS_HOME": self.home.name},
        )
        os.close(its_side)
        self.screen = pyte.Screen(120, 30)
        self.drawing = threading.Lock()
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self):
        stream = pyte.ByteStream(self.screen)
        try:
            while output := os.read(self.terminal, 1 << 16):
                with self.drawing:
                    stream.feed(output)
        except OSError:
            pass

    def text(self):
        with self.drawing:
            return "\n".join(self.screen.display)

    def expect(self, pattern):
        return wait_until(lambda: re.search(pattern, self.text()), lambda: f"no {pattern} in\n{self.text()}")

    def press(self, keys):
        os.write(self.terminal, keys.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.home.cleanup()


class Proxy(http.server.ThreadingHTTPServer):
    """Passes on what is under PREFIX, without it, over a new connection each time."""

    PREFIX = "/maths/live"
    request_queue_size = 64

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(Proxy.PREFIX + "/"):
                self.server.strays.append(self.path)
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            try:
                behind = http.client.HTTPConnection("127.0.0.1", self.server.port_behind)
                behind.request(self.command, self.path.removeprefix(Proxy.PREFIX), body, dict(self.headers))
                answer = behind.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.read())
            except OSError:
                pass

        do_POST = do_GET

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{self.PREFIX}"
        self.port_behind = None
        self.strays = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


def chromium(playwright):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


class Phones:
    def __init__(self, playwright):
        self.browser = chromium(playwright)
        # Errors in the script, and anything that the page's policy has blocked.
        self.faults = []

    def open(self, link, scheme="light"):
        """On a phone of its own."""
        size = {"width": 360, "height": 640}
        phone = self.browser.new_context(viewport=size, device_scale_factor=2, is_mobile=True, has_touch=True, color_scheme=scheme)
        phone.set_default_timeout(1000 * PATIENCE)
        return self.open_on(phone, link)

    def open_on(self, phone, link):
        page = phone.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.goto(link)
        return page
