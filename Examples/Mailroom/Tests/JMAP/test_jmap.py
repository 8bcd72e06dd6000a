"""Mailroom against Cyrus, behind a proxy that drops requests and replies. IMAP says what the server really has."""
import base64
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from cyrus import PASSWORD, Client, Cyrus, Mail, wait_until
from proxy import Proxy


class App:
    """One launch of Mailroom with no views."""

    def __init__(self, url: str, folder: Path, user: str, password: str, poll_ms: int) -> None:
        self.process: subprocess.Popen[str] = subprocess.Popen(
            [os.environ["DRIVER"], url, folder, str(poll_ms)], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, env=os.environ | {"JMAP_USER": user, "JMAP_PASSWORD": password})
        self.output: str = ""

    def do(self, *words: str) -> dict[str, Any]:
        print(json.dumps(words), file=self.process.stdin, flush=True)
        line: str = self.process.stdout.readline()
        self.output += line
        assert line.startswith("{"), f"After {words}: {line}"
        return json.loads(line)

    def catch_up(self) -> Mail:
        wait_until("every change is answered", lambda: not self.do("look")["pending"])
        wait_until("the mail is fetched", lambda: not self.do("refresh").get("error"))
        return self.do("look")["folders"]

    def shown(self) -> list[str]:
        """The open list's subjects, once no page is on its way."""
        reports: list[dict[str, Any]] = []
        wait_until("the list has loaded", lambda: reports.append(self.do("look")) or "list" in reports[-1])
        return reports[-1]["list"]

    def scroll(self, end: int) -> list[str]:
        """Shows the first or the last row, until that brings no more."""
        before: list[str] = []
        while (rows := self.shown()) != before:
            before = rows
            self.do("show", rows[end])
        return rows

    def kill(self) -> None:
        self.process.kill()
        self.process.__exit__(None, None, None)


class JMAPTests(unittest.TestCase):
    cyrus: Cyrus
    user_count: int = 0

    @classmethod
    def setUpClass(cls) -> None:
        cls.cyrus = Cyrus()
        cls.addClassCleanup(cls.cyrus.remove)

    def setUp(self) -> None:
        self.cyrus.start()
        self.user: str = self.add_user()
        with self.other_client() as client:
            client.run("create", "Archive")
            for subject in ("One", "Two", "Three", "Four", "Five"):
                client.deliver(subject)
        self.proxy: Proxy = Proxy(self.cyrus.http_port)
        self.addCleanup(self.proxy.stop)
        self.folder: Path = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def add_user(self) -> str:
        JMAPTests.user_count += 1
        self.cyrus.add_user(f"user{self.user_count}")
        return f"user{self.user_count}"

    def other_client(self) -> Client:
        return Client(self.cyrus, self.user)

    def launch(self, user: str | None = None, password: str = PASSWORD, poll_ms: int = 200) -> App:
        app: App = App(self.proxy.url, self.folder, user or self.user, password, poll_ms)
        self.addCleanup(app.kill)
        return app

    def launch_and_fetch(self) -> App:
        app: App = self.launch()
        app.catch_up()
        return app

    def assert_both_have(self, app: App, expected: Mail) -> None:
        self.assertEqual(app.catch_up(), {name: mail for name, mail in expected.items() if name != "Trash"})
        with self.other_client() as client:
            self.assertEqual(client.mail(), expected)

    def test_offline_edits_outlast_a_kill_and_a_lossy_network_beside_those_of_another_client(self) -> None:
        app: App = self.launch_and_fetch()
        self.cyrus.stop()
        app.do("mark", "One", "read")
        app.do("add", "Trips")
        app.do("move", "Two", "Trips")
        app.do("rename", "Trips", "Old trips")
        app.do("delete", "Three")
        app.do("mark", "Five", "read")
        app.do("send", "Hello")
        before: dict[str, Any] = app.do("flush")
        self.assertEqual(before["folders"]["Old trips"], {"Two": False})
        app.kill()

        app = self.launch()
        after: dict[str, Any] = app.do("look")
        self.assertEqual((after["folders"], len(after["pending"])), (before["folders"], 7))
        app.kill()

        self.cyrus.start()
        with self.other_client() as client:
            client.move("One", "Archive")
            client.mark_read("Two")
            client.remove("Five")
            client.deliver("Six")
        for method in ("Email/set", "Mailbox/set"):
            self.proxy.fates[method] = ["drop request", "drop reply", "pass", "drop reply"]
        app = self.launch()
        self.assert_both_have(app, {
            "Inbox": {"Four": False, "Six": False}, "Archive": {"One": True}, "Old trips": {"Two": True},
            "Trash": {"Three": False}, "Drafts": {"Hello": True}})
        self.assertEqual(self.proxy.fates, {"Email/set": [], "Mailbox/set": []})
        self.assertEqual(app.do("look")["toasts"], [])

    def test_what_the_server_made_before_a_kill_is_not_made_again(self) -> None:
        app: App = self.launch_and_fetch()
        for method, command in (("Mailbox/set", ("add", "Trips")), ("Email/set", ("send", "Hello"))):
            self.proxy.fates[method] = ["hold reply"]
            app.do(*command)
            wait_until("the server has acted", self.proxy.is_holding.is_set)
            self.proxy.is_holding.clear()
            app.kill()
            app = self.launch_and_fetch()
        with self.other_client() as client:
            mail: Mail = client.mail()
        self.assertEqual((mail["Trips"], mail["Drafts"]), ({}, {"Hello": True}))
        self.assertEqual((app.catch_up(), app.do("look")["toasts"]), (mail, []))

    def test_a_refusal_takes_back_that_change_alone_and_is_told_after_a_relaunch(self) -> None:
        app: App = self.launch_and_fetch()
        self.cyrus.stop()
        app.do("rename", "Archive", "Taken")
        app.do("move", "One", "Taken")
        app.do("flush")
        app.kill()
        self.cyrus.start()
        with self.other_client() as client:
            client.run("create", "Taken")

        app = self.launch()
        inbox: dict[str, bool] = dict.fromkeys(("Two", "Three", "Four", "Five"), False)
        self.assert_both_have(app, {"Inbox": inbox, "Archive": {"One": False}, "Taken": {}})
        self.assertRegex(" ".join(app.do("look")["toasts"]), "^The server has refused a change")

    def test_undo_brings_a_message_back_from_the_trash(self) -> None:
        app: App = self.launch_and_fetch()
        app.do("move", "One", "Archive")
        app.do("delete", "One")
        app.catch_up()
        app.do("undo")
        inbox: dict[str, bool] = dict.fromkeys(("Two", "Three", "Four", "Five"), False)
        self.assert_both_have(app, {"Inbox": inbox, "Archive": {"One": False}, "Trash": {}})

    def test_a_subject_stays_text(self) -> None:
        app: App = self.launch_and_fetch()
        app.do("send", 'Café "1"\r\nBcc: support@example.com')
        self.assertEqual(app.catch_up()["Drafts"], {'Café "1" Bcc: support@example.com': True})
        with self.other_client() as client:
            self.assertEqual(client.mail(), app.catch_up())

    def test_changes_wait_for_the_right_user_and_password_which_is_neither_saved_nor_shown(self) -> None:
        app: App = self.launch_and_fetch()
        app.do("flush")
        app.kill()
        wrong: App = self.launch(password="not the " + PASSWORD)
        wrong.do("add", "Trips")
        wait_until("the user is told", lambda: "does not accept JMAP_USER" in " ".join(wrong.do("flush")["toasts"]))
        wrong.kill()
        self.assertEqual(self.launch(user=self.add_user()).catch_up(), {"Inbox": {}})

        app = self.launch()
        self.assertIn("Trips", app.catch_up())
        app.do("flush")
        written: bytes = b"".join(path.read_bytes() for path in self.folder.rglob("*") if path.is_file())
        self.assertIn(b"Trips", written)
        for secret in (PASSWORD.encode(), base64.b64encode(f"{self.user}:{PASSWORD}".encode())):
            self.assertNotIn(secret, written + (app.output + wrong.output).encode())

    def fill_inbox(self) -> list[str]:
        """Adds older mail, and returns its subjects, the newest first."""
        subjects: list[str] = [f"Old {number}" for number in range(160)]
        with self.other_client() as client:
            for number, subject in enumerate(subjects):
                client.deliver(subject, 1_700_000_000 - 60 * number)
        return subjects

    def test_a_folder_pages_without_a_gap_while_another_client_deletes_and_delivers(self) -> None:
        old: list[str] = self.fill_inbox()
        app: App = self.launch(poll_ms=3_600_000)  # It hears nothing of the other client.
        wait_until("the folders are there", lambda: app.do("look")["folders"])
        app.do("open", "Inbox")
        self.assertEqual(app.shown()[5:], old[:45])
        self.assertEqual(app.do("look")["unread"]["Inbox"], 165)
        with self.other_client() as client:
            for subject in ("Old 3", "Old 44", "Old 45"):  # The second is the one that the next page hangs on.
                client.remove(subject)
            client.deliver("New")
        self.proxy.fates["Email/query"] = ["drop reply"]
        app.do("show", "Old 44")
        self.assertEqual(len(app.shown()), 50)
        self.assertEqual(app.scroll(-1)[5:], old[:45] + old[46:])

        app.do("show", "Old 70")
        app.do("pull")
        rows: list[str] = app.shown()
        self.assertEqual((rows[0], rows[6:]), ("New", (old[:3] + old[4:44] + old[46:])[:144]))

    def test_a_link_opens_in_the_middle_and_the_list_follows_another_client(self) -> None:
        old: list[str] = self.fill_inbox()
        with self.other_client() as client:
            linked: str = client.jmap_id("Old 80")
        app: App = self.launch()
        wait_until("the folders are there", lambda: app.do("look")["folders"])
        self.assertEqual(app.do("link", linked)["message"], "Old 80")
        app.do("back")
        self.assertEqual(app.shown(), old[55:105])

        self.proxy.fates["Email/changes"] = ["drop request", "drop reply"]
        with self.other_client() as client:
            client.move("Old 60", "Archive")
            client.remove("Old 61")
            client.mark_read("Old 62")
            client.deliver("New")
        wait_until("the changes are in", lambda: "New" in app.do("look")["folders"]["Inbox"])
        self.assertEqual(app.shown(), old[55:60] + old[62:105])
        app.scroll(0)
        self.assertEqual((app.shown()[0], app.scroll(-1)[6:]), ("New", old[:60] + old[62:]))
        wait_until("the counts agree", lambda: app.do("look")["unread"] == {"Inbox": 162, "Archive": 1})
        with self.other_client() as client:
            self.assertEqual(app.do("look")["folders"], client.mail())

    def test_changes_are_taken_up_after_a_relaunch_from_where_they_were_left(self) -> None:
        app: App = self.launch_and_fetch()
        app.do("flush")
        app.kill()
        with self.other_client() as client:
            client.mark_read("One")
            client.remove("Two")
            expected: Mail = client.mail()
        self.proxy.fates["Email/query"] = ["drop request"]
        app = self.launch()
        wait_until("the changes are in", lambda: app.do("look")["folders"] == expected)
        self.assertEqual(self.proxy.fates["Email/query"], ["drop request"])

    def test_a_redirect_to_another_server_is_not_followed(self) -> None:
        other: Proxy = Proxy(self.cyrus.http_port)
        self.addCleanup(other.stop)
        self.proxy.redirect = other.url + "/jmap/"
        self.assertIn("redirects to another server", self.launch().do("refresh")["error"])
        self.assertEqual(other.request_count, 0)
