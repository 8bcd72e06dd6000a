"""What a user does with the window, against a fake GitHub."""

import tempfile
import unittest

from driver import App, wait_until, xdotool
from fake_github import MARKUP, FakeGitHub

ALERT = "Could not load repositories"


class WindowTests(unittest.TestCase):
    def setUp(self):
        self.server = FakeGitHub()
        self.addCleanup(self.server.close)

    def launch(self, *arguments):
        app = App("Stargazer", "--github", self.server.url, *arguments)
        # GTK prints its criticals and warnings, and ReMVVM its reports of misuse.
        self.addCleanup(lambda: self.assertEqual(app.stop(), (0, "")))
        return app

    def log_in(self, app):
        app.type("First name", "Ada")
        app.type("Last name", "Lovelace")
        app.key("Return")

    def launch_at_list(self, *arguments):
        app = self.launch(*arguments, "stargazer://repositories/swift")
        self.log_in(app)
        return app

    def test_logging_out_leaves_an_empty_form_and_no_favourites(self):
        app = self.launch()
        app.type("First name", "<i>Ada</i>")
        app.key("Return")
        app.expect("Enter a last name.")
        app.type("Last name", "Lovelace")
        app.expect_gone("label", "Enter a last name.")
        app.press("Log in")
        app.expect("Hello <i>Ada</i> Lovelace")
        app.select_tab("Repositories")
        app.press("Star Swift/top-1")
        app.find("push button", "Unstar Swift/top-1")

        app.select_tab("Profile")
        app.press("Log out")
        self.assertEqual((app.text("First name"), app.text("Last name")), ("", ""))
        self.log_in(app)
        app.select_tab("Favourites")
        app.expect("No favourites yet. Open a repository and star it.")

    def test_the_picker_answers_with_a_language_or_is_dismissed(self):
        app = self.launch_at_list()
        for dismiss in (lambda: app.key("Escape", "Languages"), lambda: app.press("Close", "Languages")):
            app.press("Language: Swift")
            app.expect_windows("Stargazer", "Languages")
            dismiss()
            app.expect_windows("Stargazer")
        app.press("Language: Swift")
        app.press("C++", "Languages")
        app.expect_windows("Stargazer")
        app.find("push button", "Language: C++")
        app.expect("C++/top-1")
        app.expect_gone("label", "Swift/top-1")
        self.assertEqual(self.server.requests, [("Swift", "", 1), ("C++", "", 1)])

    def test_quick_typing_makes_one_request_and_a_slow_old_answer_never_wins(self):
        app = self.launch_at_list()
        app.expect("Swift/top-1")
        app.type("Search", "slow")
        wait_until("the slow request", lambda: len(self.server.requests) > 1)
        app.find("filler", "Loading")
        app.type("Search", "json")
        app.expect("Swift/json-1")
        app.expect_gone("filler", "Loading")
        self.server.slow_answer.set()
        wait_until("the slow answer", lambda: "slow" in self.server.answered)
        app.press("Load more")
        app.expect("40 shown")
        app.expect("Swift/json-1")
        searches = [(words, page) for _, words, page in self.server.requests]
        self.assertEqual(searches, [("", 1), ("slow", 1), ("json", 1), ("json", 2)])

        app.type("Search", "nothing")
        app.expect("No repositories found.")

    def test_paging_by_button_and_by_scrolling_asks_for_each_page_once(self):
        app = self.launch_at_list()
        app.expect("20 shown")
        app.press("Load more")
        app.expect("40 shown")
        app.point_at(app.expect("Swift/top-3"))
        wait_until("the last page", lambda: xdotool("click", "--repeat", 5, "--delay", 1, 5) or app.has("label", "60 shown"))
        app.expect("Swift/top-60")
        app.expect_gone("push button", "Load more")
        self.assertEqual([page for _, _, page in self.server.requests], [1, 2, 3])

    def test_a_thousand_rows_have_widgets_only_near_the_screen(self):
        self.server.total, self.server.page_size = 1000, 250
        app = self.launch_at_list()
        for shown in (250, 500, 750):
            app.expect(f"{shown} shown")
            app.press("Load more")
        app.expect("1000 shown")
        app.press("Star Swift/top-1")
        app.find("push button", "Unstar Swift/top-1")
        self.assertLess(sum(node.name.startswith("Star ") for node in app.nodes("push button")), 300)

        app.point_at(app.expect("Swift/top-3"))
        wait_until("the last row", lambda: xdotool("click", "--repeat", 200, "--delay", 1, 5) or app.has("label", "Swift/top-1000"))
        self.assertIsNone(app.has("label", "Swift/top-500"))

    def test_stars_agree_across_screens_and_markup_stays_text(self):
        app = self.launch_at_list()
        app.expect(MARKUP)
        app.click(app.find("push button", "Star Swift/top-1"))
        app.find("push button", "Unstar Swift/top-1")
        self.assertIsNone(app.has("push button", "Back"))

        app.click(app.expect("Swift/top-2"))
        app.expect("7 forks")
        app.expect(MARKUP)
        app.press("Star")
        app.find("push button", "Unstar")
        app.press("Back")
        app.find("push button", "Unstar Swift/top-2")
        app.expect_gone("push button", "Back")

        app.select_tab("Favourites")
        app.expect_gone("text", "Search")
        app.press("Unstar Swift/top-1")
        app.expect_gone("label", "Swift/top-1")
        app.click(app.expect("Swift/top-2"))
        app.expect("7 forks")
        app.key("alt+Left")
        app.expect_gone("label", "7 forks")
        app.select_tab("Repositories")
        app.find("push button", "Star Swift/top-1")

    def test_a_failure_shows_an_alert_and_keeps_the_rows(self):
        self.server.is_failing = True
        problem = f"The server has a problem; try again later (HTTP 500): {MARKUP}"
        app = self.launch_at_list()
        app.press("OK", ALERT)
        app.expect_windows("Stargazer")
        app.expect(f"Nothing could be loaded. {problem}")

        self.server.is_failing = False
        app.press("Refresh")
        app.expect("Swift/top-1")

        self.server.is_failing = True
        app.key("F5")
        app.expect(problem, ALERT)
        app.key("Escape", ALERT)
        app.expect_windows("Stargazer")
        app.expect("Swift/top-1")
        self.assertIsNone(app.has("filler", "Loading"))

    def test_closing_the_window_saves_for_the_next_launch(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        app = self.launch_at_list("--data", folder)
        close = app.find("push button", "Close")
        app.click(app.find("push button", "Star Swift/top-3"))
        app.click(close)
        wait_until("the app to exit", lambda: app.process.poll() is not None)

        self.launch("--data", folder).find("push button", "Unstar Swift/top-3")
