import os
import pathlib
import subprocess
import unittest

RECORDINGS = pathlib.Path(os.environ["RECORDINGS"])


def inspect(*arguments):
    command = [pathlib.Path(os.environ["BIN"], "remvvm-inspect"), *arguments]
    return subprocess.run(command, cwd=RECORDINGS, capture_output=True, text=True)


class CommandTests(unittest.TestCase):
    def test_writes_a_private_page_beside_the_recording(self):
        result = inspect("library.jsonl")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "library.html\n", ""))
        self.assertEqual((RECORDINGS / "library.html").stat().st_mode & 0o777, 0o600)

    def test_writes_where_it_is_told_and_leaves_secrets_out(self):
        self.assertEqual(inspect("-o", "my page.html", "library.jsonl").returncode, 0)
        page = (RECORDINGS / "my page.html").read_text()
        self.assertIn("Middlemarch", page)
        self.assertNotRegex(page, "opensesame|t0ps3cret")

    def test_help(self):
        result = inspect("--help")
        self.assertEqual(result.returncode, 0)
        self.assertIn("Usage: remvvm-inspect FILE", result.stdout)

    def test_refusals_name_their_cause(self):
        (RECORDINGS / "notes.txt").write_text("Buy milk\n")
        before = (RECORDINGS / "library.jsonl").read_bytes()
        for arguments, status, cause in [
            ([], 2, "Give one recording"),
            (["a", "b"], 2, "Give one recording"),
            (["library.jsonl", "-o"], 2, "-o needs the path"),
            (["--open", "library.jsonl"], 2, 'no option "--open"'),
            (["absent.jsonl"], 1, "absent.jsonl: It cannot be read: No such file"),
            (["notes.txt"], 1, "notes.txt: It is not a recording"),
            (["library.jsonl", "-o", "absent/page.html"], 1, "absent/page.html: It cannot be written"),
            (["library.jsonl", "-o", "./library.jsonl"], 1, "would replace the recording"),
        ]:
            with self.subTest(arguments):
                result = inspect(*arguments)
                self.assertEqual((result.returncode, result.stdout), (status, ""))
                self.assertIn(cause, result.stderr)
        self.assertEqual((RECORDINGS / "library.jsonl").read_bytes(), before)
        self.assertFalse((RECORDINGS / "notes.html").exists())
