import ReMVVM
import ReMVVMTesting
import Testing

@testable import MailroomApp

/// Counts how often messages are read, in the app and the server, with the folders and the inbox on display.
@MainActor @Suite(.remvvm) struct CostTests {
  @Test func anActionReadsNoMoreMessagesInALargeMailboxThanInASmallOne() async throws {
    let (few, many) = (try await readsByAction(count: 100), try await readsByAction(count: 100_000))
    for (action, reads) in many where action != "refresh" {
      #expect(reads > 0 && reads == few[action], "\(action)")
    }
    // A fresh list has to be compared, once. This also shows that the count would notice a scan.
    #expect(many["refresh", default: 0] - few["refresh", default: 0] == 100_000 - 100)
  }

  private func readsByAction(count: Int) async throws -> [String: Int] {
    let mail = try await Fixture(count: count)
    let list = try mail.open()
    let views = Lifetime()
    CurrentValue(observing: { (list.days, mail.folders.unreadCount(in: "inbox")) }).subscribe(in: views) { _ in }

    var result: [String: Int] = [:]
    func measure(_ action: String, _ body: () async throws -> Void) async throws {
      let reads = Counter()
      try await Probe.$onRead.withValue(reads.increment) {
        try await body()
        await mail.wait(10)
      }
      result[action] = reads.value
    }

    try await measure("mark") { try mail.mark([1, 2], asRead: false) }
    try await measure("move") { try await mail.move([5, 6], to: "archive") }
    try await measure("delete") { try await mail.delete([7]) }
    try await measure("undo") { mail.status.undo() }
    try await measure("redo") { mail.status.redo() }
    try await measure("read") {
      list.open(0)
      mail.host.back()
    }
    try await measure("refresh") {
      mail.server.mailbox.messages.remove(id: 10)
      await mail.startRefresh()
    }
    try await measure("roll back") {
      mail.server.script(.edit, .refuse("No."))
      try mail.mark([11], asRead: false)
      try await mail.move([11], to: "archive")
    }
    views.end()
    mail.host.back()
    try await measure("send, and open Sent") {
      try await mail.send("Hello")
      await mail.wait(1)
      #expect(try mail.open("sent").rows.count == 1)
    }
    return result
  }
}

@MainActor private final class Counter {
  private(set) var value = 0

  nonisolated var increment: @Sendable () -> Void { { MainActor.assumeIsolated { self.value += 1 } } }
}
