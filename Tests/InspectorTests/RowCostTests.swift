import ReMVVMInspector
import TestSupport
import Testing

/// Counts how often it is reflected. It stores no reference, so its row can be skipped.
private struct Probe: CustomReflectable {
  @MainActor static var count = 0

  var customMirror: Mirror {
    MainActor.assumeIsolated { Self.count += 1 }
    return Mirror(self, children: ["isProbe": true])
  }
}

/// It is not `Equatable`.
private struct Message: Identifiable {
  let id: Int
  var subject = "Hello"
  var ticket = "hunter2"
  var owner: Canary?
  let probe = Probe()
}

private struct Folder: Identifiable {
  let id: Int
  var messages: Entities<Message>
}

private enum Inbox {
  case loaded(Entities<Message>)
  case paged(rows: Entities<Message>, next: Int)
}

private struct Mail {
  var ticks = 0
  var plain = Entities<Message>()
  var optional: Entities<Message>?
  var inbox = Inbox.loaded([])
  var byName: [String: Entities<Message>] = [:]
  var folders = Entities<Folder>()
  var array: [Folder] = []
  var vault = Entities<Message>()
}

private struct Edit: StoreAction {
  let body: (inout Mail) -> Void
}

private func messages(_ ids: Range<Int>) -> Entities<Message> { Entities(ids.map { Message(id: $0) }) }

/// Where in the state a collection is.
enum RowHolder: CaseIterable {
  case property, optional, enumCase, labelledEnumCase, dictionary, rowOfEntities, array, redactedProperty

  fileprivate func edit(_ mail: inout Mail, _ body: (inout Entities<Message>) -> Void) {
    func edited(_ rows: Entities<Message>?) -> Entities<Message> {
      var rows = rows ?? []
      body(&rows)
      return rows
    }
    let inboxRows =
      switch mail.inbox {
      case .loaded(let rows), .paged(let rows, _): rows
      }
    switch self {
    case .property: body(&mail.plain)
    case .optional: mail.optional = edited(mail.optional)
    case .enumCase: mail.inbox = .loaded(edited(inboxRows))
    case .labelledEnumCase: mail.inbox = .paged(rows: edited(inboxRows), next: 1)
    case .dictionary: body(&mail.byName["a", default: []])
    case .rowOfEntities: mail.folders[id: 0] = Folder(id: 0, messages: edited(mail.folders[id: 0]?.messages))
    case .array: mail.array = [Folder(id: 0, messages: edited(mail.array.first?.messages))]
    case .redactedProperty: body(&mail.vault)
    }
  }
}

@MainActor struct RowCostTests {
  private let file = Scratch()
  private let log = Log<String>()

  private func inspect(_ mail: Mail, redacting secrets: Set<String> = []) throws -> Store<Mail> {
    let store = Store(with: mail, reducer: AnyReducer { (mail: inout Mail, edit: Edit) in edit.body(&mail) })
    store.logActions(redacting: secrets, to: log.add)
    try store.record(to: file.url, redacting: secrets) { Issue.record($0) }
    return store
  }

  private func rowsRead(in store: Store<Mail>, by body: @escaping (inout Mail) -> Void) -> Int {
    Probe.count = 0
    store.dispatch(action: Edit(body: body))
    return Probe.count
  }

  @Test(arguments: RowHolder.allCases, [[], ["ticket", "vault"]] as [Set<String>])
  func anActionReadsOnlyTheRowThatItChanges(holder: RowHolder, secrets: Set<String>) throws {
    var mail = Mail()
    holder.edit(&mail) { $0 = messages(0..<400) }
    let store = try inspect(mail, redacting: secrets)
    let edits: [(inout Entities<Message>) -> Void] = [
      { $0[id: 200]?.subject = "Bye" }, { $0[id: 9]?.ticket = "hunter3" }, { $0.insert(Message(id: 400), at: 100) },
      { $0.insert(Message(id: 401), at: 0) }, { $0.append(Message(id: 402)) }, { $0.remove(id: 401) },
      { $0.remove(id: 50) }, { $0.move(id: 20, to: 300) },
    ]
    for edit in edits {
      // Once for the log, and once for the recording.
      #expect(rowsRead(in: store) { holder.edit(&$0, edit) } <= 2)
      let lines = try #require(log.values.last).split(separator: "\n").dropFirst(3)
      #expect((1...2).contains(lines.count) && lines.first != "  nothing changed")
    }
    #expect(rowsRead(in: store) { $0.ticks += 1 } == 0)
    #expect(try (file.text + log.values.joined()).contains("hunter") == secrets.isEmpty)
  }

  @Test func aCollectionIsNotReadAgainWhenItsOwnerMoves() throws {
    let folders = (0..<4).map { Folder(id: $0, messages: messages($0 * 100..<$0 * 100 + 100)) }
    let store = try inspect(Mail(folders: Entities(folders), array: folders))
    #expect(rowsRead(in: store) { $0.folders.insert(Folder(id: 9, messages: []), at: 0) } == 0)
    #expect(rowsRead(in: store) { $0.folders.move(id: 3, to: 0) } == 0)
    #expect(rowsRead(in: store) { $0.folders.sort { $0.id > $1.id } } == 0)
    #expect(rowsRead(in: store) { $0.array.removeFirst() } == 0)
  }

  @Test func onlyTheRowsThatHoldObjectsAreReadEveryTime() throws {
    var mail = Mail(plain: messages(0..<400))
    mail.plain[id: 7]?.owner = Canary()
    let store = try inspect(mail)
    #expect(rowsRead(in: store) { $0.ticks += 1 } == 2)
    store.dispatch(action: Edit { $0.plain[id: 7]?.owner = nil })
    #expect(rowsRead(in: store) { $0.ticks += 1 } == 0)
  }

  @Test func aRemovedRowIsReleasedWithItsAction() throws {
    let store = try inspect(Mail(folders: [Folder(id: 0, messages: messages(0..<40))]))
    store.dispatch(action: Edit { $0.folders[id: 0]?.messages[id: 7]?.owner = Canary() })
    weak let released = store.state.folders[0].messages[7].owner
    #expect(released != nil)
    store.dispatch(action: Edit { $0.folders.remove(id: 0) })
    #expect(released == nil)
  }

  @Test func aLogThatHasEndedKeepsNoRow() {
    let store = Store(with: Mail(), reducer: AnyReducer { (mail: inout Mail, edit: Edit) in edit.body(&mail) })
    let logging = store.logActions(to: log.add)
    store.dispatch(action: Edit { $0.plain = [Message(id: 0, owner: Canary())] })
    weak let released = store.state.plain[0].owner
    logging.end()
    store.dispatch(action: Edit { $0.plain = [] })
    #expect(released == nil)
  }
}
