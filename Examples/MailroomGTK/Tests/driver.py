"""Runs an app from the folder $PROGRAMS, reads its windows as a screen reader would, and works them as a user would."""

import os
import re
import subprocess
import tempfile
import time

import pyatspi
from gi.repository import GLib

PATIENCE = int(os.environ.get("PATIENCE", 60))  # Seconds. Only a failing test waits this long.


def wait_until(what, probe):
    """Returns the first true result of `probe`."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := probe():
                return result
        except GLib.Error:
            pass  # A widget went away while it was being read.
        if time.monotonic() > deadline:
            raise AssertionError(f"Timed out waiting for {what}")
        time.sleep(0.05)


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True, timeout=PATIENCE).strip()


def extents(node):
    """Waits until `node` has a place in its window, and returns it."""

    def place():
        box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return box if box.width > 0 else None

    return wait_until(f"{node.name!r} to be laid out", place)


def visible(node):
    """Yields `node` and all in it that the user can see or scroll to."""
    if node is not None and node.getState().contains(pyatspi.STATE_VISIBLE):
        yield node
        for child in node:
            yield from visible(child)


def program(name):
    return os.path.join(os.environ["PROGRAMS"], name)


class App:
    def __init__(self, name, title, *arguments):
        """Runs the program `name`. `title` names the window that is meant wherever none is given."""
        self.title = title
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen([program(name), *arguments], stdout=self.log, stderr=self.log)

    def stop(self):
        """Ends the app if it still runs, and returns its exit status and all that it printed."""
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        with self.log:
            self.log.seek(0)
            return self.process.returncode, self.log.read()

    def windows(self):
        """The open windows, by title."""
        assert self.process.poll() is None, "The app has exited"
        while GLib.MainContext.default().iteration(False):
            pass
        apps = [app for app in pyatspi.Registry.getDesktop(0) if app and app.get_process_id() == self.process.pid]
        return {window.name: window for app in apps for window in app if window is not None}

    def nodes(self, role, window=None):
        return (node for node in visible(self.windows().get(window or self.title)) if node.getRoleName() == role)

    def has(self, role, name, window=None):
        return next((node for node in self.nodes(role, window) if node.name == name), None)

    def find(self, role, name, window=None):
        return wait_until(f"the {role} {name!r} in {window!r}", lambda: self.has(role, name, window))

    def expect(self, text, window=None):
        return self.find("label", text, window)

    def expect_gone(self, role, name, window=None):
        wait_until(f"the {role} {name!r} to go", lambda: not self.has(role, name, window))

    def expect_windows(self, *titles):
        wait_until(f"the windows {titles}", lambda: set(self.windows()) == set(titles))

    def field(self, name, window=None):
        return wait_until(f"the field {name!r}", lambda: self.has("text", name, window) or self.has("entry", name, window))

    def text(self, field, window=None):
        text = self.field(field, window).queryText()
        return text.getText(0, text.characterCount)

    def press(self, name, window=None, role="push button"):
        node = self.find(role, name, window)
        extents(node)  # GTK ignores the press of a button that it has not laid out yet.
        assert node.queryAction().doAction(0), f"{name!r} refused the press"

    def select_tab(self, name):
        self.press(name, role="page tab")

    def point_at(self, node, window=None):
        box = extents(node)
        xdotool("mousemove", "--window", self.focus(window), box.x + box.width // 2, box.y + box.height // 2)

    def click(self, node, window=None, holding=None):
        self.point_at(node, window)
        xdotool(*(["keydown", holding, "click", 1, "keyup", holding] if holding else ["click", 1]))

    def resize(self, width, height):
        xdotool("windowsize", "--sync", self.focus(), width, height)

    def type(self, field, text, window=None):
        """Replaces the text of a field with real key presses, as fast as they go."""
        node = self.field(field, window)
        self.click(node, window)
        wait_until(f"the focus in {field!r}", lambda: node.getState().contains(pyatspi.STATE_FOCUSED))
        xdotool("key", "ctrl+a", "type", "--delay", 0, text)

    def key(self, keys, window=None):
        self.focus(window)
        xdotool("key", keys)

    def focus(self, window=None):
        """Gives a window the keyboard, as a window manager would."""
        found = xdotool("search", "--sync", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", f"^{re.escape(window or self.title)}$")
        xdotool("windowfocus", "--sync", found)
        return found
