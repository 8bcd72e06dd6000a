import unittest

from browser import Browser
from test_command import RECORDINGS, inspect

MARKUP = "</script><script>window.ran = 1</script><img src=x onerror=window.ran=1><!--<script>&amp;<\u0338\\u{2028}é"


def setUpModule():
    global page
    page = Browser()
    unittest.addModuleCleanup(page.close)


class PageTests(unittest.TestCase):
    def open(self, name):
        result = inspect(f"{name}.jsonl")
        self.assertEqual(result.returncode, 0, result.stderr)
        page.open(RECORDINGS / f"{name}.html")
        return result

    def tearDown(self):
        self.assertEqual(page.events_named("Runtime.exceptionThrown") + page.events_named("Log.entryAdded"), [])
        self.assertEqual(len(page.events_named("Network.requestWillBeSent")), 1, "The page loads nothing but itself.")

    def step(self):
        return int(page.texts("#step")[0].split()[1])

    def facts(self):
        return dict(zip(page.texts("dt"), page.texts("dd")))

    def rows(self):
        return [int(number) for number in page.texts(".row .number")]

    def state(self):
        return page.evaluate("""[...document.querySelectorAll("#state .line")]
            .map(line => line.textContent.replace("who changed this?", ""))""")

    def test_shows_who_sent_an_action_and_what_it_changed(self):
        self.open("library")
        self.assertEqual(self.rows(), list(range(15)))
        self.assertEqual(self.facts()["Redacted"], "password, token")
        page.click("#step-10")
        facts = self.facts()
        self.assertRegex(facts["Sent from"], r"^record/main.swift:\d+$")
        self.assertEqual((facts["Middleware"], facts["Reducers"]), ("MembersOnly → Server", "LibraryReducer"))
        self.assertEqual(page.texts("#fields .line"), ["id: 1", "days: 21"])
        self.assertEqual(page.texts("#changes li > button"), ["books[1].copies", 'loans["Middlemarch"]'])
        self.assertEqual((page.texts(".old"), page.texts(".new")), (["2"], ["1", "21"]))
        self.assertEqual(page.texts("#state .marked > span"), ["1", "21"])
        page.screenshot("light")
        page.click("#step-2")
        self.assertEqual(self.facts()["Dropped"], "By MembersOnly")

    def test_keys_step_and_stop_at_the_ends(self):
        self.open("library")
        for key, step in [("ArrowUp", 0), ("ArrowDown", 1), ("j", 2), ("k", 1), ("End", 14), ("ArrowDown", 14),
                          ("ArrowUp", 13), ("PageUp", 0), ("PageDown", 14), ("Home", 0)]:
            page.press(key)
            self.assertEqual(self.step(), step, key)
            self.assertEqual(page.texts("[aria-selected=true] .number"), [str(step)])

    def test_a_state_is_the_same_from_either_direction(self):
        self.open("library")
        forwards = [self.state()] + [page.press("j") or self.state() for _ in range(14)]
        backwards = [self.state()] + [page.press("k") or self.state() for _ in range(14)]
        self.assertEqual(forwards, backwards[::-1])
        self.assertIn("token: <redacted>", forwards[4])
        self.assertIn('["Middlemarch"]: 21', forwards[12])
        self.assertEqual([line for line in forwards[13] if line.startswith("[")], ['["Emma"]: 7'])

    def test_causes_and_effects_are_links(self):
        self.open("library")
        page.click("#step-6")
        page.click("dd button", "LoadBooks")
        self.assertEqual(self.step(), 5)
        page.press("c", "c", "c")
        self.assertEqual((self.step(), self.facts()["Led to"]), (3, "4 · SignedIn"))

    def test_the_filter_narrows_the_timeline_and_the_stepping(self):
        self.open("library")
        page.press("/", *"borrow")
        self.assertEqual((self.rows(), page.texts("#matches")), ([2, 10, 12], ["3 of 14"]))
        page.press("ArrowDown", "ArrowDown")
        self.assertEqual(self.step(), 10)
        page.press(*" dropped", "Enter")
        self.assertEqual((self.rows(), self.step()), ([2], 2))
        page.press("/", *"jkc")
        self.assertEqual((self.rows(), self.step()), ([], 2))
        page.press("Escape")
        self.assertEqual(len(self.rows()), 15)

    def test_a_path_shows_the_actions_that_changed_it(self):
        self.open("library")
        page.click("#step-10")
        page.click("#changes button", "books[1].copies")
        self.assertEqual(self.rows(), [6, 10, 13])
        page.click("#state > details:first-child > summary > .who")
        self.assertEqual(self.rows(), [4])

    def test_what_the_reader_opens_stays_open(self):
        self.open("library")
        page.click("#step-7")
        self.assertNotIn('title: "Walden"', self.state())
        page.click("#state details details summary", "Walden")
        page.press("j")
        self.assertIn('title: "Walden"', self.state())

    def test_recorded_text_stays_text(self):
        # A file that was edited can hold markup in any field, and a bare line separator.
        text = (RECORDINGS / "markup.jsonl").read_text()
        (RECORDINGS / "<b>.jsonl").write_text(text.replace("Search", "<img src=x>\u2028").replace("Server", "<img>"))
        self.open("<b>")
        page.press("End")
        self.assertEqual(page.texts(".new"), [f'"{MARKUP}"'])
        self.assertIn(f'["{MARKUP}"]: 1', self.state())
        self.assertEqual(page.evaluate("document.querySelector('#title').textContent"), "<img src=x>\u2028")
        self.assertEqual(page.texts("#about"), ["<b>.jsonl · 6 actions"])
        self.assertEqual(page.evaluate("[window.ran ?? 0, document.images.length, document.scripts.length]"), [0, 0, 2])

    def test_ten_thousand_actions_need_only_the_rows_in_view(self):
        self.open("long")
        page.press("End")
        self.assertEqual((self.step(), self.rows()[-1]), (10_000, 10_000))
        self.assertIn("visits: 9900", self.state())
        self.assertLess(page.evaluate("document.querySelectorAll('*').length"), 400)
        page.evaluate("""new Promise(done => {
            const timeline = document.querySelector("#timeline");
            timeline.scrollTop = timeline.scrollHeight / 2;
            requestAnimationFrame(() => requestAnimationFrame(done)) })""")
        page.click("#step-5005")
        self.assertIn('query: "q5000"', self.state())
        page.press("/", *"search")
        self.assertEqual(page.texts("#matches"), ["100 of 10,000"])
        page.screenshot("long")

    def test_a_long_list_opens_only_at_its_change(self):
        self.open("wide")
        page.press("End")
        self.assertIn('title: "Volume 7777"', self.state())
        self.assertLess(len(self.state()), 150)
        page.screenshot("wide")
        page.press("k")
        self.assertEqual(len(page.texts("#changes li")), 50)
        page.click("#changes .more")
        self.assertEqual(len(page.texts("#changes li")), 250)

    def test_large_collections_are_right_after_any_jump(self):
        self.open("numbers")
        divisors, steps = [2, 1, 7000, 3, 1], [4, 0, 1, 3, 2, 1, 4, 3, 0]
        # The page's own scripts, run again where the test can reach the cursor.
        states = page.evaluate(f"""new Function(document.scripts[1].text + `;
            return {steps}.map((step) => (cursor.moveTo(step), cursor.state.values))`)()""")
        for step, (numbers, halves) in zip(steps, states, strict=True):
            expected = range(0, 6000, divisors[step])
            self.assertEqual(numbers, [str(number) for number in expected])
            self.assertEqual(list(zip(halves["keys"], halves["values"])),
                             sorted((f"[{number}]", [str(number // 2), str(divisors[step])]) for number in expected))

    def test_a_cut_off_recording_opens_and_says_so(self):
        (RECORDINGS / "cut.jsonl").write_bytes((RECORDINGS / "library.jsonl").read_bytes()[:-30])
        self.assertIn("cut off", self.open("cut").stderr)
        page.press("End")
        self.assertTrue(page.evaluate("document.querySelector('#cut').checkVisibility()"))
        self.assertIn("Unfinished", self.facts())

    def test_a_recording_with_no_actions_shows_its_state(self):
        self.open("empty")
        page.press("j")
        self.assertEqual((self.rows(), self.state()[0]), ([0], "member: nil"))
        self.assertFalse(page.evaluate("document.querySelector('#cut').checkVisibility()"))

    def test_follows_the_colour_scheme_and_fits_a_narrow_window(self):
        self.open("library")
        page.click("#step-4")
        background = "getComputedStyle(document.body).backgroundColor"
        self.assertEqual(page.evaluate(background), "rgb(255, 255, 255)")
        page.prefer("dark")
        self.assertEqual(page.evaluate(background), "rgb(21, 23, 28)")
        page.screenshot("dark")
        page.resize(600, 700)
        self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), 600)
        page.screenshot("narrow")
