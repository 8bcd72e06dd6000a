"""What a user does with Mailroom's real windows."""

import os
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from driver import App, program, wait_until, xdotool

INVOICE, NOTES, DELIVERY, BOOKING = (
    "[Sample] Invoice 0", "[Sample] Meeting notes 1", "[Sample] Delivery update 2", "[Sample] Booking 5")
FORM = "New Message"


class JourneyTests(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        # A click would miss a column that is sliding. test_host.py covers the host's transitions.
        Path(self.folder, "gtk-4.0").mkdir()
        Path(self.folder, "gtk-4.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        self.enterContext(mock.patch.dict(os.environ, XDG_CONFIG_HOME=self.folder))

    def launch(self, *arguments, messages=20, status=0):
        app = App("mailroom", "Mailroom", "--data", self.folder, "--messages", str(messages), *arguments)
        # GTK prints its criticals and warnings, and ReMVVM its reports of misuse.
        self.addCleanup(lambda: self.assertEqual(app.stop(), (status, "")))
        return app

    def open_inbox(self, app):
        app.click(app.expect("Inbox"))
        app.expect("12 shown")

    def select(self, app, *subjects):
        for number, subject in enumerate(subjects, 1):
            app.click(app.expect(subject), holding="ctrl")
            app.expect(f"{number} selected")

    def wait_until_saved(self, text):
        def has_text():
            with sqlite3.connect(f"file:{self.folder}/mail.sqlite?mode=ro", uri=True) as database:
                tables = [name for name, in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
                return any(text in str(row) for table in tables for row in database.execute(f'SELECT * FROM "{table}"'))

        wait_until(f"{text!r} to be saved", has_text)

    def test_the_whole_journey_with_a_kill_on_the_way(self):
        app = self.launch(status=-9)
        app.expect("No Folder Selected")
        self.open_inbox(app)
        days = [node.name for node in app.nodes("label") if node.name.split(",")[0].endswith("day")]
        self.assertTrue(4 <= len(days) == len(set(days)), days)

        # Reading updates the row and the count.
        app.expect("3 unread in Inbox")
        app.find("panel", f"Unread: {INVOICE}")
        app.click(app.expect(INVOICE))
        app.expect("This is a generated sample. Nobody sent it.")
        app.expect("2 unread in Inbox")
        app.expect_gone("panel", f"Unread: {INVOICE}")

        # A narrow window is one stack.
        app.resize(420, 700)
        app.expect_gone("push button", "Delete")
        app.press("Back")
        app.expect_gone("label", "This is a generated sample. Nobody sent it.")
        app.find("push button", "Delete")
        app.resize(1100, 700)
        app.expect("No Message Selected")
        app.expect_gone("push button", "Back")

        # Search, and the unread filter.
        app.type("Search", "DELIVERY")
        app.expect("1 shown")
        app.type("Search", "nothing")
        app.expect("No Messages")
        app.key("ctrl+a")
        app.key("BackSpace")
        app.press("Unread")
        app.expect("2 shown")
        app.press("Unread")
        app.expect("12 shown")

        # The popover, and undo from the toast.
        self.select(app, NOTES, DELIVERY)
        app.press("Move")
        app.press("Move to Archive")
        app.expect("Moved 2 messages to Archive")
        app.press("Undo")
        app.expect("12 shown")

        # The dialog, and undo and redo from the keyboard.
        self.select(app, NOTES, DELIVERY, BOOKING)
        app.key("Delete")
        app.expect("Delete 3 messages?")
        app.press("Cancel")
        app.expect_gone("label", "Delete 3 messages?")
        app.press("Delete")
        app.expect("Delete 3 messages?")
        xdotool("key", "Up", "Return")
        app.expect("9 shown")
        app.key("ctrl+z")
        app.expect("12 shown")
        app.key("ctrl+shift+z")
        app.expect("9 shown")

        # The prompt asks again for a name that is taken, and markup stays text.
        app.press("Rename Receipts")
        app.type("Name", "Inbox", "Rename Folder")
        xdotool("key", "Return")
        app.expect("Another folder has that name.", "Rename Folder")
        app.type("Name", "<b>Bills</b>", "Rename Folder")
        app.press("OK", "Rename Folder")
        app.expect("Renamed Receipts to <b>Bills</b>")

        # A form's errors: of one field, of two, and the server's.
        app.key("ctrl+n")
        app.press("Send", FORM)
        app.expect("Add a recipient.", FORM)
        app.type("To", "someone@example.org", FORM)
        app.type("Cc", "someone@example.org", FORM)
        app.expect("someone@example.org is already in To.", FORM)
        app.type("Cc", "billing@example.com", FORM)
        app.type("Subject", "First letter", FORM)
        app.key("ctrl+Return", FORM)
        app.expect("This server cannot deliver to someone@example.org.", FORM)
        app.key("Escape", FORM)
        app.press("Keep Draft", "Discard?")
        app.expect_windows("Mailroom")

        # Offline, mail waits in the outbox.
        app.click(app.find("check box", "Online"))
        app.click(app.expect("First letter"))
        app.type("To", "support@example.com", FORM)
        app.press("Send", FORM)
        app.expect("Outbox")

        # A second window, and a form that is left open.
        app.click(app.expect(INVOICE))
        app.expect("1 selected")
        app.press("Open in a New Window")
        app.expect(INVOICE, "Billing")
        xdotool("windowmove", app.focus("Billing"), 700, 400)
        app.press("New Message")
        app.type("Message", "Half a thought", FORM)
        self.wait_until_saved("Half a thought")
        app.process.kill()

        # It all comes back, and the outbox is sent now that the app is online.
        app = self.launch()
        app.expect_windows("Mailroom", "Billing", FORM)
        self.assertEqual(app.text("Message", FORM), "Half a thought")
        for text in ("1 selected", "<b>Bills</b>", "This is a generated sample. Nobody sent it."):
            app.expect(text)
        app.press("Close", FORM)
        app.press("Discard", "Discard?")
        app.press("Close", "Billing")
        app.expect_windows("Mailroom")
        app.expect_gone("label", "Outbox")
        app.click(app.expect("Sent"))
        app.expect("First letter")
        app.expect("1 shown")

    def test_a_link_opens_its_message_and_closing_the_last_window_keeps_it(self):
        app = self.launch("mailroom://messages/3")
        app.expect("1 selected")
        app.press("Close")
        wait_until("the app to exit", lambda: app.process.poll() is not None)
        self.launch().expect("This is a generated sample. Nobody sent it.")

    def test_a_narrow_window_moves_and_deletes_too(self):
        app = self.launch()
        self.open_inbox(app)
        app.resize(380, 600)
        app.find("push button", "Back")
        self.select(app, NOTES)
        app.press("Move")
        app.expect("Move To")
        xdotool("key", "Escape")
        app.expect_gone("label", "Move To")
        app.press("Move")
        app.press("Move to Sent")
        app.expect("11 shown")

    def test_a_long_list_has_widgets_only_near_the_screen(self):
        app = self.launch(messages=1000)
        app.click(app.expect("Inbox"))
        app.expect("600 shown")
        app.point_at(app.expect(INVOICE))
        self.assertLess(sum(node.name.startswith("[Sample]") for node in app.nodes("label")), 300)

        def scroll_down():
            xdotool("click", "--repeat", 200, "--delay", 1, 5)
            return app.has("label", "[Sample] Meeting notes 997")

        wait_until("the last row", scroll_down)
        self.assertIsNone(app.has("label", "[Sample] Delivery update 500"))

    def test_a_click_on_a_button_in_a_row_does_not_open_the_row(self):
        app = self.launch()
        app.click(app.find("push button", "Rename Inbox"))
        app.expect_windows("Mailroom", "Rename Folder")
        app.key("Escape", "Rename Folder")
        app.expect_windows("Mailroom")
        app.expect("No Folder Selected")

    def test_the_keyboard_alone_reads_and_writes(self):
        app = self.launch()
        self.open_inbox(app)
        app.focus()
        app.click(app.expect(INVOICE))
        app.expect("2 unread in Inbox")
        xdotool("key", "Down", "Down", "Return")
        wait_until("the third message", lambda: [node.name for node in app.nodes("label")].count(DELIVERY) == 2)

        app.key("ctrl+n")
        app.key("ctrl+w", FORM)
        app.expect_windows("Mailroom")
        app.key("ctrl+n")
        app.focus(FORM)
        xdotool("type", "support@example.com\t\tTyped\tA body")
        wait_until("the body", lambda: app.text("Message", FORM) == "A body")
        app.key("ctrl+Return", FORM)
        app.expect_windows("Mailroom")
        app.click(app.expect("Sent"))
        app.expect("Typed")

    def test_each_account_keeps_its_mail_and_screens_until_a_logout(self):
        app = self.launch()
        self.open_inbox(app)
        app.press("Accounts")
        app.press("Use Work", "Accounts")
        app.expect("No Folder Selected")
        self.open_inbox(app)
        app.expect("[Work sample] Invoice 0")
        app.expect_gone("label", INVOICE)

        app.press("Accounts")
        app.press("Log Out…", "Accounts")
        app.press("Log Out", "Log Out?")
        app.expect_windows("Mailroom")
        app.expect_gone("label", "Inbox")
        app.press("Use Personal")
        app.expect(INVOICE)
        for file in Path(self.folder).glob("*.sqlite*"):
            self.assertNotIn(b"Work sample", file.read_bytes(), file)

    def test_bad_options_are_refused(self):
        for arguments in (["--messages", "-1"], ["--messages", "1000001"], ["--data"], ["--colour"]):
            result = subprocess.run([program("mailroom"), *arguments], capture_output=True, text=True)
            self.assertEqual(result.returncode, 2)
            self.assertIn(arguments[0], result.stderr.splitlines()[0])
