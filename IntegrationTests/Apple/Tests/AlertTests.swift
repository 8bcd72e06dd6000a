import ReMVVM
import Testing
import UIKit

extension Assumptions {
  @MainActor struct AlertTests {
    @Test(arguments: Toolkit.allCases) func anAlertThatIsTakenAwayKeepsNobodyWaiting(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      app.ask("First")
      let first = try await app.waitForAlert("First")
      app.ask("Second")
      first.dismiss(animated: true)
      try await waitUntil("another alert is shown") { app.alert != nil && app.alert !== first }
      // SwiftUI's host shows it again, in case a button's action was lost.
      try await app.waitForAlert(toolkit == .uiKit ? "Second" : "First")
      #expect(app.answers == (toolkit == .uiKit ? [nil] : []))
    }

    @Test(arguments: Toolkit.allCases) func aModalFollowsTheAlertOfAClosedScreen(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      try await app.push("a")
      app.ask("Sure?")
      try await app.waitForAlert("Sure?")
      app.router.close()
      try await app.present("b")
      try await waitUntil("the alert has gone") { app.alert == nil && app.answers == [nil] }
    }

    @Test(arguments: Toolkit.allCases, ["marker", "unknown"])
    func aDialogShowsWithOrWithoutAnAnchor(toolkit: Toolkit, anchor: String) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      let router = app.router
      let question = Task { await router.choose("Which?", among: ["A", "B"], from: anchor) { AlertButton($0) } }
      let dialog = try await app.waitForAlert("Which?")
      #expect(dialog.preferredStyle == .actionSheet)
      question.cancel()
      try await waitUntil("it has gone") { app.alert == nil }
    }

    @Test(arguments: Toolkit.allCases) func aPromptShowsItsFields(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      let router = app.router
      let fields = [AlertField("Name", text: "Ada"), AlertField("Password", isSecure: true)]
      let question = Task { await router.prompt("Sign in", fields: fields) }
      defer { question.cancel() }
      let shown = try await app.waitForAlert("Sign in").textFields ?? []
      let secure = shown.map { $0.isSecureTextEntry }
      #expect(secure == [false, true])
      #expect(shown.first?.text == "Ada")
    }
  }
}
