"""Headless Chromium, driven through the DevTools protocol on a pair of pipes. It opens no port and no host."""

import base64
import fcntl
import json
import os
import pathlib
import shutil
import subprocess
import tempfile

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run", "--disable-extensions",
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
KEY_CODES = {"Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowUp": 38, "ArrowDown": 40}
NOBODY = 65534


class Browser:
    def __init__(self):
        self.home = pathlib.Path(tempfile.mkdtemp())
        self.events = []
        self.session = None
        self.last_id = 0
        self.buffer = b""

        # Chromium keeps its sandbox only for an ordinary user, and containers often run as root.
        identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        if identity:
            os.chown(self.home, NOBODY, NOBODY)
        (its_input, self.output), (self.input, its_output) = os.pipe(), os.pipe()

        def connect():
            for number, end in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (its_input, its_output)], 3):
                os.dup2(end, number)

        with open(self.home / "log", "wb") as log:
            self.process = subprocess.Popen(
                [os.environ.get("CHROMIUM", "chromium"), *FLAGS, f"--user-data-dir={self.home}/profile", "about:blank"],
                stdout=log, stderr=log, preexec_fn=connect, close_fds=False, cwd=self.home,
                env={"PATH": os.environ["PATH"], "HOME": str(self.home)}, **identity)
        os.close(its_input)
        os.close(its_output)

        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ["Page", "Runtime", "Network", "Log"]:
            self.call(f"{domain}.enable")

    def close(self):
        os.close(self.output)
        self.process.wait(30)
        shutil.rmtree(self.home, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.buffer:
            chunk = os.read(self.input, 1 << 20)
            if not chunk:
                raise RuntimeError("Chromium has quit:\n" + (self.home / "log").read_text())
            self.buffer += chunk
        text, self.buffer = self.buffer.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.output, json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def events_named(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page):
        """Opens a copy of a local file, since the original is readable by its owner alone."""
        self.resize(1280, 640)
        self.prefer("light")
        self.events = []
        self.call("Page.navigate", url=pathlib.Path(shutil.copyfile(page, self.home / page.name)).as_uri())
        while not self.events_named("Page.loadEventFired"):
            self.receive()

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.innerText)")

    def click(self, selector, containing=""):
        x, y = self.evaluate(f"""{{
            const e = [...document.querySelectorAll({json.dumps(selector)})]
              .find(e => e.textContent.includes({json.dumps(containing)}));
            e.scrollIntoView({{block: "nearest"}});
            const box = e.getBoundingClientRect();
            [box.x + Math.min(box.width / 2, 30), box.y + box.height / 2] }}""")
        for kind in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            details = {"windowsVirtualKeyCode": KEY_CODES[key]} if key in KEY_CODES else {"text": key}
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **details)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            pathlib.Path(folder, f"{name}.png").write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
