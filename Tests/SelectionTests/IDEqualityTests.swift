import Foundation
import Observation
import ReMVVM
import TestSupport
import Testing

/// Its `==` compares ids alone.
private struct Boxed<Content>: Identifiable, Hashable {
  var id = 1
  var isPadded = true
  var content: Content

  static func == (left: Boxed, right: Boxed) -> Bool { left.id == right.id }
  func hash(into hasher: inout Hasher) { hasher.combine(id) }
}

private final class Node: Equatable {
  let text: String
  weak var next: Node?

  init(_ text: String) { self.text = text }

  static func == (_: Node, _: Node) -> Bool { true }
}

private indirect enum Tree {
  case empty, bare
  case leaf(String)
  case branch(Tree, Tree)
}

@Observable private final class Watched: Equatable {
  static func == (_: Watched, _: Watched) -> Bool { true }
}

private struct Masked: CustomReflectable {
  let text: String

  var customMirror: Mirror { Mirror(self, children: []) }
}

/// Text on the heap, so that no two results share their bits.
private func text(_ number: Int) -> String { String(repeating: "long text ", count: 3) + "\(number)" }

@MainActor struct IDEqualityTests {
  private let lifetime = Lifetime()

  /// How often a selection notifies when each of the values takes the place of the one before it.
  private func notifications<Content>(_ contents: Content...) -> Int {
    let source = ValueSignal(Boxed(content: contents[0]))
    let log = source.select(\.self).record(in: lifetime)
    for content in contents.dropFirst() { source.value = Boxed(content: content) }
    return log.values.count - 1
  }

  private func check<Content>(_ make: (Int) -> Content, sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(notifications(make(1), make(1)) == 0, "An equal value", sourceLocation: sourceLocation)
    #expect(notifications(make(1), make(2)) == 1, "An edit", sourceLocation: sourceLocation)
  }

  @Test func anEditNotifiesAndAnEqualValueDoesNotWhateverItIsStoredIn() {
    check { $0 }
    check { $0 == 1 }
    check(text)
    check { $0 == 1 ? nil : text($0) }
    check { Optional(Optional(text($0))) }
    check { (true, text(0), Int8($0), text(0)) }
    check { [text(0), text($0)] }
    check { ContiguousArray([Boxed(content: text($0))]) }
    check { Set([Boxed(content: text($0))]) }
    check { [Boxed(content: text($0)): 0] }
    check { number in Dictionary(uniqueKeysWithValues: (0..<20).shuffled().map { (text($0), text($0 * number)) }) }
    check { Entities([Boxed(content: [Boxed(content: text($0))])]) }
    check { $0 == 1 ? Tree.empty : .bare }
    check { Tree.branch(.empty, .leaf(text($0))) }
    check { Result<String, Oops>.success(text($0)) }
    check { URL(string: "https://shop.example/a/long/path/\($0)") }
    check { Data(text($0).utf8) }
    check { (Date(timeIntervalSince1970: Double($0)), text(0)) }
    check { (Double.nan, text($0)) }
    check { Node(text($0)) }
    check { AnyHashable(Boxed(content: text($0))) }
    check { Boxed(content: text($0)) as any Hashable }
    check { $0 == 1 ? text(1) as Any : [text(1)] }
  }

  /// The first value that a type is met with must not decide how its later ones are read.
  @Test func anExistentialAsLargeAsWhatItHoldsHidesNothing() {
    struct Holder { let value: Any }
    func padded(_ number: Int) -> Holder { Holder(value: (true, 0, Int8(number), 0)) }
    #expect(notifications(padded(1), padded(1), padded(2), Holder(value: 256), Holder(value: 512)) == 3)
  }

  @Test func whatCannotBeSeenIntoNotifies() {
    func closure(_ text: String) -> () -> String { { text } }
    func deep() -> Tree { (0..<1000).reduce(Tree.leaf(text(1))) { tree, _ in .branch(tree, .empty) } }
    func cycle() -> Node {
      let node = Node("")
      node.next = node
      return node
    }
    #expect(notifications(closure(text(1)), closure(text(2))) == 1)
    #expect(notifications(Masked(text: text(1)), Masked(text: text(2))) == 1)
    #expect(notifications(Canary(), Canary()) == 1)
    #expect(notifications(Watched(), Watched()) == 1)
    #expect(notifications(deep(), deep()) == 1)
    #expect(notifications(cycle(), cycle()) == 1)
  }

  @Test func anEqualReloadOfManyRowsNotifiesNobody() {
    func rows(editing edited: Int = -1) -> [Boxed<String>] {
      (0..<2_000).map { Boxed(id: $0, content: text($0 == edited ? -1 : $0)) }
    }
    let source = ValueSignal(Entities(rows()))
    let updates = source.changes().map(\.changes.updates).skip(1).record(in: lifetime)
    source.value.replaceAll(with: rows())
    source.value = Entities(rows())
    #expect(updates.values.isEmpty)
    source.value.replaceAll(with: rows(editing: 1_999))
    #expect(updates.values.map { $0.map(\.new.content) } == [[text(-1)]])
  }

  @Test func aTwoWayValueTakesAndShowsAnEditOfTheSameID() {
    let source = ValueSignal(Boxed(content: 0))
    let edits = PushSignal<Boxed<Int>>()
    let shown = Log<Int>()
    TwoWayValue(source).bind(edits: edits, in: lifetime) { shown.add($0.content) }
    edits.send(Boxed(content: 1))
    #expect(source.value.content == 1)
    source.value.content = 2
    #expect(shown.values == [0, 2])
  }

  @Test func aKeyOrAQueryOfTheSameIDIsFollowed() async {
    let source = ValueSignal(Entities([Boxed(content: Boxed(content: "old"))]))
    let query = ValueSignal(Boxed(content: "old"))
    let groups = source.groupRows(\.content)
    let counts = source.countRows(\.content)
    let found = source.filterRows(by: query) { $0.content.content == $1.content }
    source.value[0].content.content = "new"
    #expect(groups.value.map(\.id.content) == ["new"] && counts.value.keys.map(\.content) == ["new"])
    #expect(found.value.isEmpty)
    query.value.content = "new"
    #expect(found.value.count == 1)

    let pager = Pager(query: Boxed(content: 1), in: lifetime) { (query, _: Int?) in
      Page([Row(id: query.content)], next: nil)
    }
    await pager.refresh()?.wait()
    await pager.load(Boxed(content: 2))?.wait()
    #expect(pager.rows.value.ids == [2])
  }
}
