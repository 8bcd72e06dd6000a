"""What the host does that Mailroom does not ask of it. Animations are on, so each step waits for GTK's transition."""

import unittest

from driver import App


class HostTests(unittest.TestCase):
    def setUp(self):
        self.app = App("tabbed-app", "Tabbed")
        # GTK prints its criticals and warnings, and ReMVVM its reports of misuse.
        self.addCleanup(lambda: self.assertEqual(self.app.stop(), (0, "")))
        self.app.press("Start")
        self.app.expect("Left page 1")

    def go_forward(self, to):
        self.app.press("Next")
        self.app.expect(to)

    def test_pages_go_back_by_button_and_by_key(self):
        self.assertIsNone(self.app.has("push button", "Back"))
        self.go_forward("Left page 2")
        self.app.key("alt+Left")
        self.app.expect("Left page 1")
        self.app.expect_gone("push button", "Back")

        self.go_forward("Left page 2")
        self.go_forward("Left page 3")
        self.app.expect_gone("label", "Left page 2")
        self.app.press("Back")
        self.app.expect("Left page 2")

    def test_the_user_and_the_app_select_tabs_and_each_keeps_its_pages(self):
        self.go_forward("Left page 2")
        self.app.select_tab("Right")
        self.app.expect("Right page 1")
        self.app.expect_gone("label", "Left page 2")
        self.go_forward("Right page 2")
        # This changes the tab only if the navigator has heard of the user's choice.
        self.app.press("Show Left")
        self.app.expect_gone("label", "Right page 2")
        self.app.select_tab("Right")
        self.app.expect("Right page 2")

    def test_a_stack_replaces_the_tabs_and_they_come_back_new(self):
        self.go_forward("Left page 2")
        self.app.press("Start Over")
        self.app.expect_gone("page tab", "Left")
        self.app.press("Start")
        self.app.expect("Left page 1")
        self.assertIsNone(self.app.has("push button", "Back"))

    def test_an_alert_is_answered_by_its_button_and_by_escape(self):
        for answer in (lambda: self.app.press("OK", "Notice"), lambda: self.app.key("Escape", "Notice")):
            self.app.press("Alert")
            self.app.expect_windows("Tabbed", "Notice")
            answer()
            self.app.expect_windows("Tabbed")

    def test_a_lock_hides_the_window_and_holds_back_an_alert(self):
        self.app.press("Lock")
        self.app.expect_windows("Tabbed", "Passcode")
        self.app.expect_gone("label", "Left page 1", "Tabbed")
        self.app.key("Escape", "Passcode")
        self.app.press("Unlock", "Passcode")
        self.app.expect_windows("Tabbed", "Notice")
        self.app.press("OK", "Notice")
        self.app.expect("Left page 1")

    def test_a_screen_of_the_window_is_shown_once(self):
        self.app.press("Expire")
        self.app.expect_windows("Tabbed", "Sign In")
        self.app.press("Done", "Sign In")
        self.app.expect_windows("Tabbed")
