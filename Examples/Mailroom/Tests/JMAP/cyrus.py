"""A private Cyrus on loopback, and a second mail client that speaks IMAP to it."""
import email
import email.policy
import getpass
import imaplib
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from email.message import EmailMessage
from pathlib import Path

PASSWORD: str = "correct horse 100%"
PROGRAMS: Path = Path("/usr/lib/cyrus/bin")

Mail = dict[str, dict[str, bool]]
"""For each folder, whether each subject has been read."""


def wait_until(what: str, is_so: Callable[[], object]) -> None:
    deadline: float = time.monotonic() + 120
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting until {what}.")
        time.sleep(0.05)


def free_ports(count: int) -> list[int]:
    sockets: list[socket.socket] = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports: list[int] = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Cyrus:
    def __init__(self) -> None:
        self.folder: Path = Path(tempfile.mkdtemp(prefix="cyrus-"))
        self.imap_port, self.http_port = free_ports(2)
        self.master: subprocess.Popen[bytes] | None = None
        self.owner: str = "cyrus" if os.geteuid() == 0 else getpass.getuser()  # It refuses to run as root.
        for name in ("conf/db", "conf/socket", "conf/proc", "conf/lock", "spool", "search", "sieve"):
            (self.folder / name).mkdir(parents=True)
        settings: dict[str, object] = {
            "configdirectory": self.folder / "conf", "cyrus_user": self.owner, "servername": "localhost",
            "defaultpartition": "default", "partition-default": self.folder / "spool", "sievedir": self.folder / "sieve",
            "search_engine": "xapian", "defaultsearchtier": "t1", "t1searchpartition-default": self.folder / "search",
            "admins": "admin", "allowplaintext": "yes", "sasl_pwcheck_method": "auxprop", "sasl_auxprop_plugin": "sasldb",
            "sasl_sasldb_path": self.folder / "sasldb", "sasl_mech_list": "PLAIN LOGIN", "failedloginpause": 0,
            "httpmodules": "jmap", "conversations": "yes", "unixhierarchysep": "yes", "altnamespace": "yes",
            "conversations_counted_flags": r"\Draft \Flagged $IsMailingList $IsNotification $HasAttachment",
        }
        self.config: Path = self.folder / "imapd.conf"
        self.config.write_text("".join(f"{key}: {value}\n" for key, value in settings.items()))
        (self.folder / "cyrus.conf").write_text(f"""
START {{
  recover cmd="{PROGRAMS}/ctl_cyrusdb -C {self.config} -r"
}}
SERVICES {{
  imap cmd="imapd -C {self.config}" listen="127.0.0.1:{self.imap_port}" proto="tcp4"
  http cmd="httpd -C {self.config}" listen="127.0.0.1:{self.http_port}" proto="tcp4"
}}
""")
        self.set_password("admin")

    def set_password(self, user: str) -> None:
        command: list[str | Path] = ["/usr/sbin/saslpasswd2", "-p", "-c", "-f", self.folder / "sasldb", "-u", "localhost"]
        subprocess.run([*command, user], input=PASSWORD.encode(), check=True)
        subprocess.run(["chown", "-R", self.owner, self.folder], check=True)

    def add_user(self, user: str) -> None:
        self.set_password(user)
        with Client(self, "admin") as admin:
            admin.run("create", f"user/{user}")

    def start(self) -> None:
        if self.master is None:
            options: list[str | Path] = ["-C", self.config, "-M", self.folder / "cyrus.conf", "-p", self.folder / "pid"]
            self.master = subprocess.Popen([PROGRAMS / "master", *options], start_new_session=True)
            wait_until("Cyrus listens", lambda: is_open(self.imap_port) and is_open(self.http_port))

    def stop(self) -> None:
        if self.master is not None:
            self.master.terminate()
            self.master.wait()
            self.master = None
            wait_until("Cyrus has stopped", lambda: not is_open(self.http_port))

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Client(imaplib.IMAP4):
    def __init__(self, cyrus: Cyrus, user: str) -> None:
        super().__init__("127.0.0.1", cyrus.imap_port, timeout=60)
        self.login(user, PASSWORD)

    def run(self, command: str, *arguments: object) -> list:
        status, answer = getattr(self, command)(*arguments)
        assert status == "OK", f"{command}: {answer}"
        return answer

    def deliver(self, subject: str, seconds: float | None = None) -> None:
        message: EmailMessage = EmailMessage(email.policy.SMTP)
        message["From"] = "Billing <billing@example.com>"
        message["Subject"] = subject
        message.set_content("A sample.")
        self.run("append", "INBOX", None, seconds, message.as_bytes())

    def mark_read(self, subject: str) -> None:
        self.run("store", self.number(subject), "+FLAGS", r"\Seen")

    def move(self, subject: str, folder: str) -> None:
        self.run("copy", self.number(subject), f'"{folder}"')
        self.remove(subject)

    def remove(self, subject: str) -> None:
        self.run("store", self.number(subject), "+FLAGS", r"\Deleted")
        self.run("expunge")

    def jmap_id(self, subject: str) -> str:
        return re.findall(r"EMAILID \((\w+)\)", self.run("fetch", self.number(subject), "(EMAILID)")[0].decode())[0]

    def number(self, subject: str) -> str:
        return str([each for each, _ in self.messages("INBOX")].index(subject) + 1)

    def messages(self, folder: str) -> list[tuple[str, bool]]:
        count: int = int(self.run("select", f'"{folder}"')[0])
        parts: list = self.run("fetch", "1:*", "(FLAGS BODY.PEEK[HEADER])") if count else []
        return [
            (str(email.message_from_bytes(part[1], policy=email.policy.default)["Subject"]), rb"\Seen" in part[0])
            for part in parts if isinstance(part, tuple)
        ]

    def mail(self) -> Mail:
        mail: Mail = {}
        for line in self.run("list"):
            folder: str = re.sub(r'^.*?"/" ', "", line.decode()).strip('"')
            messages: list[tuple[str, bool]] = self.messages(folder)
            assert len(messages) == len(dict(messages)), f"{folder} has a message twice: {messages}"
            mail["Inbox" if folder == "INBOX" else folder] = dict(messages)
        return mail
