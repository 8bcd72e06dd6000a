import MailroomApp
import ReMVVMPersistence
import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import Testing

@MainActor @Suite(.remvvm) struct JourneyTests {
  let app: Mailroom
  let server: SimulatedServer
  let desktop: Desktop
  let window: Renderer

  init() async throws {
    server = SimulatedServer(mailboxes: [.personal: .sample(count: 10, until: Date(timeIntervalSince1970: 1_000_000))])
    app = Mailroom(server: server)
    desktop = Desktop(MailroomScene(app: app))
    window = try #require(desktop.open().renderer)
    await wait(.seconds(2))
    try await tap("Inbox", on: column(0))
  }

  private func wait(_ duration: Duration = .zero) async {
    repeat { await ManualClock.ofTest().settle() } while desktop.advance()
    if duration > .zero { await ManualClock.ofTest().advance(by: duration) }
    repeat { await ManualClock.ofTest().settle() } while desktop.advance()
    #expect(window.faults == [])
  }

  private func column(_ index: Int) throws -> SwiftUI.Page {
    try #require(window.levels[0].stacks.first?.columns.dropFirst(index).first?.pages.last)
  }

  private func tap(_ title: String, on page: SwiftUI.Page?, sourceLocation: SourceLocation = #_sourceLocation)
    async throws
  {
    try #require(page?.buttons.first { $0.title == title }, sourceLocation: sourceLocation).tap()
    // The host pauses after each modal and alert.
    for _ in 0..<2 { await wait(.milliseconds(500)) }
  }

  private func delete(_ id: Int) async throws {
    try column(1).select?([id])
    try await tap("Delete", on: column(1))
    try await tap("Delete", on: window.top.alert?.content)
  }

  @Test func aMessageOpensInTheThirdColumnAndAPhoneShowsOneStack() async throws {
    #expect(try column(1).rows == [0, 1, 2, 5, 6, 7] && column(2).texts == ["No Message"])
    try column(1).activate?([1])
    await wait()
    #expect(try column(2).texts.contains("[Sample] Meeting notes 1"))
    window.environment.horizontalSizeClass = .compact
    await wait()
    #expect(window.top.stacks[0].columns.isEmpty && window.top.stacks[0].pages.count == 3)
  }

  @Test func searchingNarrowsTheListAndAPopoverMovesTheSelection() async throws {
    try column(1).fields["Search"]?.wrappedValue = "billing"
    await wait()
    #expect(try column(1).rows == [0, 7])
    try column(1).select?([0, 7])
    try await tap("Move", on: column(1))
    #expect(window.top.popoverSource != nil)
    try await tap("Archive", on: window.top.topPage)
    #expect(try column(1).rows == [] && window.top.page.texts == ["Moved 2 messages to Archive"])
  }

  @Test func aRowIsMarkedUntilTheServerHasItsChange() async throws {
    ManualClock.ofTest().device.isOnline = false
    try column(1).select?([1])
    try await tap("Unread", on: column(1))
    #expect(try column(1).texts.count { $0 == "clock" } == 1)
    ManualClock.ofTest().device.isOnline = true
    await wait(.seconds(2))
    #expect(try !column(1).texts.contains("clock"))
  }

  @Test func aFolderIsRenamedInAPrompt() async throws {
    try await tap("Rename Inbox…", on: column(0))
    window.top.alert?.content.fields["Name"]?.wrappedValue = "Today"
    try await tap("OK", on: window.top.alert?.content)
    #expect(try column(1).texts.contains("Today"))
  }

  @Test func theSystemUndoesAndRedoesOneEditAtATime() async throws {
    let manager = try #require(window.environment.undoManager)
    try await delete(0)
    try await delete(1)
    let steps: [(@MainActor () -> Void, [AnyHashable])] = [
      (manager.undo, [1, 2]), (manager.undo, [0, 1]), (manager.redo, [1, 2]), (manager.redo, [2, 5]),
    ]
    for (step, firstRows) in steps {
      step()
      await wait()
      #expect(try Array(column(1).rows.prefix(2)) == firstRows)
    }
    #expect(manager.canUndo && !manager.canRedo)
  }

  @Test func aRefusedEditLeavesTheSystemsUndoAndAnotherWindowHasTheRest() async throws {
    server.script(.edit, .accept, .accept, .refuse("No."))
    for id in 0..<3 { try await delete(id) }
    await wait(Toast.duration + .seconds(2))
    let manager = try #require(desktop.open().renderer?.environment.undoManager)
    await wait()
    manager.undo()
    await wait()
    #expect(try column(1).rows.first as? Int == 1)
    manager.undo()
    await wait()
    #expect(
      try column(1).rows.first as? Int == 0 && !manager.canUndo && window.environment.undoManager?.canUndo == false)
  }

  @Test func aDraftShowsItsErrorsAsksBeforeItGoesAndOpensInAWindow() async throws {
    try await tap("New Message", on: column(0))
    window.top.topPage.fields["Subject"]?.wrappedValue = "Hello"
    let before = window.top.topPage.texts.count
    try await tap("Send", on: window.top.topPage)
    #expect(window.top.topPage.texts.count == before + 1 && window.top.isDismissDisabled)
    try await tap("Cancel", on: window.top.topPage)
    try await tap("Keep Draft", on: window.top.alert?.content)

    try await tap("Open in New Window", on: column(0))
    let form = try #require(desktop.windows.last?.renderer)
    form.top.topPage.fields["To"]?.wrappedValue = "support@example.com"
    try await tap("Send", on: form.top.topPage)
    await wait(.seconds(1))
    #expect(server.deliveries.map(\.subject) == ["Hello"] && desktop.windows.count == 1)
  }
}
