import ReMVVMInspector
import TestSupport
import Testing

private final class Box: Equatable {
  var value = 0

  static func == (left: Box, right: Box) -> Bool { left === right }
}

/// Shows what its object holds, and not the object.
private struct Window: CustomReflectable {
  let box: Box

  var customMirror: Mirror { Mirror(self, children: ["value": box.value]) }
}

/// Its `==` ignores all but the id.
private struct Item: Identifiable, Equatable {
  let id: Int
  var value = 0
  var ticket = "hunter2"
  var box: Box?
  var window: Window?
  var children = Entities<Item>()

  static func == (left: Item, right: Item) -> Bool { left.id == right.id }

  /// Everything that it holds, found without the inspector.
  var text: String {
    "(\(id) \(value) \(ticket) \(box?.value ?? -1) \(window?.box.value ?? -1) \(children.map(\.text).joined()))"
  }
}

private struct Shelves {
  var lists = [Entities<Item>](repeating: Entities((0..<30).map { Item(id: $0) }), count: 2)
  var vault = Entities((0..<30).map { Item(id: $0) })
  /// Each is also held by any number of rows.
  var shared = [Box(), Box()]

  var text: String { "\((lists + [vault]).map { $0.map(\.text) }) \(shared.map(\.value))" }
}

/// A few random edits, which are the same for the same seed.
private struct Shuffle: StoreAction, Codable, InPlaceReducer {
  let seed: UInt64

  static func reduce(into state: inout Shelves, with action: Shuffle) {
    var random = SeededRandom(seed: action.seed)
    for _ in 0..<Int.random(in: 0...3, using: &random) {
      let list = Int.random(in: 0...1, using: &random)
      let box = state.shared[Int.random(in: 0...1, using: &random)]
      switch Int.random(in: 0..<40, using: &random) {
      case 0: state.lists.reverse()
      case 1: state.lists[list] = state.lists[1 - list]
      case 2: state.vault = state.lists[list]
      case 3...6: box.value += 1
      case 7...14: edit(&state.vault, box: box, using: &random)
      default: edit(&state.lists[list], box: box, using: &random)
      }
    }
  }

  private static func edit(_ rows: inout Entities<Item>, box: Box, using random: inout SeededRandom) {
    let number = Int.random(in: 100..<100_000, using: &random)
    let position = Int.random(in: 0..<max(rows.count, 1), using: &random)
    guard let id = rows.randomElement(using: &random)?.id else { return rows.append(Item(id: number)) }
    switch Int.random(in: 0..<20, using: &random) {
    case 0...2: rows[id: id]?.value = number % 2
    case 3: rows[id: id]?.ticket = "hunter\(number)"
    case 4...5: rows.insert(Item(id: number), at: position)
    case 6...8: rows.remove(id: id)
    case 9...10: rows.move(id: id, to: position)
    case 11: rows[id: id]?.box = box
    case 12: rows[id: id]?.window = Window(box: box)
    case 13: rows[id: id] = Item(id: id)
    case 14: rows = Entities(number.isMultiple(of: 2) ? Array(rows) : rows.shuffled(using: &random))
    case 15:
      // So many at one spot that the collection relabels their neighbours.
      for extra in 0..<35 { rows.insert(Item(id: -1 - extra), at: position + 1) }
      for extra in 1..<35 { rows.remove(id: -1 - extra) }
    default:
      var parent = rows[position % 3]
      edit(&parent.children, box: box, using: &random)
      rows[id: parent.id] = parent
    }
  }
}

@MainActor struct RowChangeTests {
  private let file = Scratch()

  /// Replay takes a fresh, full snapshot after each action, and compares it with the sum of the recorded changes.
  @Test(arguments: 0..<3 as Range<UInt64>, [[], ["ticket", "vault"]] as [Set<String>])
  func recordedChangesAgreeWithFullSnapshots(seed: UInt64, secrets: Set<String>) throws {
    let actions: ActionNames = ["shuffle": Shuffle.self]
    let store = Store(with: Shelves(), reducer: Shuffle.any)
    let log = Log<String>()
    store.logActions(redacting: secrets, to: log.add)
    try store.record(to: file.url, actions: actions, redacting: secrets) { Issue.record($0) }

    var random = SeededRandom(seed: seed)
    var text = store.state.text
    for _ in 0..<80 {
      store.dispatch(action: Shuffle(seed: random.next()))
      // Replay does not compare redacted values, but the log must still notice that one has changed.
      if exchange(&text, with: store.state.text) != text {
        #expect(log.values.last?.hasSuffix("nothing changed") == false)
      }
    }
    #expect(try file.read().replay(with: Shuffle.any, actions: actions, from: Shelves()).text == text)
    #expect(try (file.text + log.values.joined()).contains("hunter") == secrets.isEmpty)
  }

  private func changes<State>(
    to state: State, redacting secrets: Set<String> = [], by edit: @escaping (inout State) -> Void
  ) -> [String] {
    let store = Store(with: state, reducer: AnyReducer { (state: inout State, _: Ping) in edit(&state) })
    let log = Log<String>()
    store.logActions(redacting: secrets, to: log.add)
    store.dispatch(action: Ping())
    return log.values.joined().split(separator: "\n").dropFirst(3).map { String($0.dropFirst(2)) }
  }

  @Test func aChangeThatEqualityIgnoresIsReported() {
    #expect(changes(to: Shelves().vault) { $0[id: 20]?.value = 1 } == ["[20].value: 0 → 1"])
  }

  @Test func anObjectInARowThatWasNotEditedIsReported() {
    let box = Box()
    let hidden = Box()
    let rows: Entities = [Item(id: 0, children: [Item(id: 1, box: box)]), Item(id: 2, window: Window(box: hidden))]
    let lines = changes(to: rows) { _ in (box.value, hidden.value) = (1, 2) }
    #expect(lines == ["[0].children[0].box.value: 0 → 1", "[1].window.value: 0 → 2"])
  }

  @Test func aWeakReferenceIsClearedByTheActionThatRemovesItsOwner() {
    struct Owners {
      var rows = Entities<Item>()
      weak var selected: Box?
    }
    let reducer = AnyReducer { (state: inout Owners, _: Ping) in
      state.rows = state.rows.isEmpty ? [Item(id: 0, box: Box())] : []
      if let box = state.rows.first?.box { state.selected = box }
    }
    let store = Store(with: Owners(), reducer: reducer)
    let log = Log<String>()
    store.logActions(to: log.add)
    for _ in 0..<2 { store.dispatch(action: Ping()) }
    #expect(log.values.last?.hasSuffix("selected: <same as rows[0].box> → nil") == true)
  }

  @Test(arguments: [[], ["vault"]] as [Set<String>]) func editsThatCancelOutChangeNothing(secrets: Set<String>) {
    let lines = changes(to: Shelves(), redacting: secrets) { state in
      state.vault.move(id: 3, to: 20)
      state.vault.move(id: 3, to: 3)
      state.vault.remove(id: 9)
      state.vault.insert(Item(id: 9), at: 9)
      state.lists[0] = Entities(state.lists[0])
    }
    #expect(lines == ["nothing changed"])
  }

  @Test func movingARowPastOthersThatReadTheSameChangesNothing() {
    struct Blank: Identifiable, CustomReflectable {
      let id: Int
      var customMirror: Mirror { Mirror(self, children: ["isBlank": true]) }
    }
    #expect(changes(to: Entities((0..<5).map(Blank.init))) { $0.move(id: 0, to: 4) } == ["nothing changed"])
  }

  @Test func rowsThatLeaveARedactedPropertyStillHideTheirSecrets() {
    let lines = changes(to: Shelves(lists: [[]]), redacting: ["ticket", "vault"]) { $0.lists[0] = $0.vault }
    #expect(lines.count == 30 && lines.allSatisfy { $0.contains("ticket: <redacted>") })
  }
}
