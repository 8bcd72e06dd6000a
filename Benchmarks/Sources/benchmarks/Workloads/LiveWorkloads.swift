import ReMVVM

// Each checksum is added in the last subscriber, from what it was given, so a missed or a wrong update fails it.
extension Workload {
  static let liveLists: [Workload] = [
    live(
      "live", count: 100_000, .baselineDividedBy(500), .instructions(atMost: 120_000),
      .instructionRatio(2, of: "live-1k")),
    live("live-1k", count: 1_000),
    sections,
    join,
    query,
  ]

  private static func live(_ name: String, count: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, checksum: count) {
      let store = Mailbox.store(count)
      let lifetime = Lifetime()
      let tally = Tally()
      follow(store.select(\.messages), in: lifetime, tally)
      var edits = RowEdits(count: count)
      return tally.loop(keeping: lifetime) { _ in store.dispatch(action: edits.next()) }
    } baseline: {
      editingArray(count) { Plain.shown($0).count }
    } bytes: {
      let store = Mailbox.store(count)
      let lifetime = Lifetime()
      let before = heapBytes()
      follow(store.select(\.messages), in: lifetime, Tally())
      return withExtendedLifetime((store, lifetime)) { Double(heapBytes() - before) / Double(count) }
    }
  }

  private static let sections = Workload(name: "live-sections", budgets: [.baselineDividedBy(500)], checksum: 101_000) {
    let store = Mailbox.store(100_000)
    let lifetime = Lifetime()
    let tally = Tally()
    let trashed = countTrash(in: store.select(\.messages), lifetime)
    var rowCount = 90_000
    shown(in: store.select(\.messages)).groupRows { Int($0.date / Message.day) }.sectionChanges().subscribe(
      in: lifetime
    ) {
      days, changes in
      rowCount += changes.inserts.count - changes.removals.count
      tally.count += rowCount + trashed.count + days.count
    }
    var edits = RowEdits(count: 100_000)
    return tally.loop(keeping: lifetime) { _ in store.dispatch(action: edits.next()) }
  } baseline: {
    editingArray(100_000) { Plain.days(Plain.shown($0)).reduce(0) { $0 + $1.count + 1 } }
  }

  private static let join = Workload(
    name: "live-join", budgets: [.timeRatio(100, of: "live")], countedOperations: 128, checksum: 100
  ) {
    let store = Mailbox.store(100_000)
    let lifetime = Lifetime()
    let tally = Tally()
    shown(in: store.select(\.messages), includingTrash: true)
      .joinRows(store.select(\.contacts), on: \.sender) { MessageRow($0, sender: $1) }
      .changes().subscribe(in: lifetime) { tally.count += $1.updates.count }
    var number = 0
    return tally.loop(keeping: lifetime) { _ in
      number += 1
      store.dispatch(action: Rename(number))
    }
  } baseline: {
    var contacts = Contact.list
    var number = 0
    let messages = Message.list(100_000)
    return summing { _ in
      number += 1
      let rename = Rename(number)
      contacts[rename.id].name = rename.name
      return Plain.rows(messages, contacts: contacts).count { $0.sender == rename.name }
    }
  }

  /// Each word is in about an eighth of the subjects, and no two words share a row.
  private static let query = Workload(
    name: "live-query", budgets: [.baselineTimes(1.2)], countedOperations: 1, checksum: 1
  ) {
    let store = Mailbox.store(100_000)
    let lifetime = Lifetime()
    let tally = Tally()
    let text = ValueSignal(Message.words[0])
    let expected = matchCounts()
    store.select(\.messages)
      .filterRows(by: text) { $0.subject.contains($1) }
      .sortRows { $0.date > $1.date }
      .changes().subscribe(in: lifetime) { tally.count += $1.inserts.count == expected[text.value] ? 1 : 0 }
    var number = 0
    return tally.loop(keeping: (store, lifetime)) { _ in
      number += 1
      text.value = Message.words[number % Message.words.count]
    }
  } baseline: {
    let messages = Message.list(100_000)
    let expected = matchCounts()
    var number = 0
    return summing { _ in
      number += 1
      let text = Message.words[number % Message.words.count]
      return Plain.search(messages, for: text).count == expected[text] ? 1 : 0
    }
  }

  private static func matchCounts() -> [String: Int] {
    let words = Message.list(100_000).map { (String($0.subject.split(separator: " ")[2]), 1) }
    return Dictionary(words, uniquingKeysWith: +)
  }

  private static func editingArray(_ count: Int, show: @escaping @MainActor ([Message]) -> Int) -> Loop {
    var messages = Message.list(count)
    var edits = RowEdits(count: count)
    return summing { _ in
      let edit = edits.next()
      messages[edit.id].apply(edit)
      return show(messages) + (Plain.counts(messages)[Message.trash] ?? 0)
    }
  }
}

/// What an app would otherwise write. It is off the main actor, so that no closure pays for checking its executor.
enum Plain {
  static func shown(_ messages: [Message]) -> [Message] {
    messages.filter { $0.folder != Message.trash }.sorted { $0.date > $1.date }
  }

  static func counts(_ messages: [Message]) -> [Int: Int] {
    messages.reduce(into: [:]) { $0[$1.folder, default: 0] += 1 }
  }

  static func days(_ sorted: [Message]) -> [[Message]] {
    Dictionary(grouping: sorted) { Int($0.date / Message.day) }.sorted { $0.key > $1.key }.map(\.value)
  }

  fileprivate static func rows(_ messages: [Message], contacts: [Contact]) -> [MessageRow] {
    messages.map { MessageRow($0, sender: contacts[$0.sender]) }
  }

  static func search(_ messages: [Message], for text: String) -> [Message] {
    messages.filter { $0.subject.contains(text) }.sorted { $0.date > $1.date }
  }
}

private struct Contact: Identifiable, Equatable {
  static let list = (0..<1_000).map { Contact(id: $0, name: "Contact \($0)") }

  let id: Int
  var name: String
}

extension Message {
  fileprivate var sender: Int { id % 1_000 }
}

private struct MessageRow: Identifiable, Equatable {
  let id: Int
  let subject: String
  let sender: String

  init(_ message: Message, sender: Contact?) {
    id = message.id
    subject = message.subject
    self.sender = sender?.name ?? ""
  }
}

private struct Mailbox {
  var messages: Entities<Message>
  var contacts = Entities(Contact.list)

  @MainActor static func store(_ count: Int) -> Store<Mailbox> {
    Store(
      with: Mailbox(messages: Entities(Message.list(count))), reducer: AnyReducer(with: [EditReducer.any, Rename.any]))
  }
}

private enum EditReducer: InPlaceReducer {
  static func reduce(into state: inout Mailbox, with edit: RowEdit) {
    state.messages[id: edit.id]?.apply(edit)
  }
}

private struct Rename: StoreAction, InPlaceReducer {
  let id: Int
  let name: String

  init(_ number: Int) {
    id = number * 7_919 % 1_000
    name = "Renamed \(number)"
  }

  static func reduce(into state: inout Mailbox, with action: Rename) {
    state.contacts[id: action.id]?.name = action.name
  }
}
