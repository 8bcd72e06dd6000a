import Foundation
import ReMVVMInspector
import TestSupport
import Testing

private class Named {
  let name: String

  init(_ name: String) {
    self.name = name
  }
}

private final class Person: Named, Hashable {
  var friends: Set<Person> = []
  weak var partner: Person?
  lazy var ticket = "secret"

  static func == (left: Person, right: Person) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// How values, and the differences between them, are read.
@MainActor struct ValueTests {
  private struct Row: Identifiable, Hashable {
    var id = 0
    var note: String?
  }

  private indirect enum Phase {
    case idle
    case showing(Row, page: Int)
    case after(Phase)
  }

  @Test func valuesReadAsSwift() {
    #expect(text(of: Phase.after(.showing(Row(), page: 2))) == ".after(.showing(Row(id: 0, note: nil), page: 2))")
    #expect(text(of: (1.5, UInt64.max, Character("a"), [Int: Int]())) == #"(1.5, 18446744073709551615, "a", [:])"#)
    #expect(text(of: ["b": Set([3, 1, 2]), "a": []]) == #"["a": [], "b": [1, 2, 3]]"#)
    #expect(text(of: Date(timeIntervalSince1970: 1.5)) == "1970-01-01T00:00:01.500Z")
    #expect(text(of: Date(timeIntervalSince1970: .infinity)) == "Date(inf)")
    #expect(text(of: (URL(filePath: "/a"), Decimal(12), Duration.seconds(1))) == "(file:///a, 12, 1.0 seconds)")
    #expect(text(of: Data("a".utf8)) == "<1 bytes, checksum af63dc4c8601ec8c>")
    #expect(text(of: NSError(domain: "Disk", code: 4)) == "<Disk 4>")
  }

  @Test func textCannotBreakALineOrSteerATerminal() {
    #expect(text(of: "é\"\\\n\u{1B}[2J\u{9B}\u{2028}\u{202E}") == #""é\"\\\n\u{1B}[2J\u{009B}\u{2028}\u{202E}""#)
  }

  @Test func eachChangeIsNamedByItsPath() {
    #expect(changes(from: 1, to: 2) == ["state: 1 → 2"])
    #expect(changes(from: ["a": Entities([Row()])], to: ["a": [Row(note: "x")]]) == [#"["a"][0].note: nil → "x""#])
    #expect(changes(from: Phase.showing(Row(), page: 1), to: .showing(Row(), page: 2)) == ["page: 1 → 2"])
    #expect(changes(from: Phase.idle, to: .after(.idle)) == ["state: .idle → .after(.idle)"])
    #expect(changes(from: [1: "a"], to: [2: "b"]) == [#"[1]: removed "a""#, #"[2]: added "b""#])
  }

  @Test func anEditToAListIsNotAShiftOfAllThatFollows() {
    let list = Array(0..<100)
    #expect(changes(from: list, to: [-1] + list) == ["[0]: added -1"])
    #expect(changes(from: list, to: Array(1...100)) == ["[0]: removed 0", "[99]: added 100"])
    #expect(changes(from: list, to: list.dropFirst() + [0]) == ["[0]: removed 0", "[99]: added 0"])
    #expect(changes(from: list, to: [99] + list.dropLast()) == ["[0]: added 99", "[100]: removed 99"])
  }

  @Test func whatIsNotDataIsNamedAndNotEntered() {
    actor Cache {}
    struct App {
      let factory: any ViewModelFactory = CompositeViewModelFactory()
      let cache = Cache()
      let onTap: () -> Void = {}
    }
    #expect(text(of: App()) == "App(factory: <CompositeViewModelFactory>, cache: <Cache>, onTap: (Function))")
    #expect(changes(from: App(), to: App()) == ["nothing changed"])
  }

  @Test func anObjectIsReadOnceSoACycleEnds() {
    let ada = Person("Ada")
    let bob = Person("Bob")
    ada.partner = bob
    bob.partner = ada
    #expect(
      text(of: ada) == #"Person(name: "Ada", friends: [], partner: "#
        + #"Person(name: "Bob", friends: [], partner: <same as [0]>, ticket: nil), ticket: nil)"#)
    withExtendedLifetime(bob) {}
  }

  @Test func aDenseGraphInSetsReadsTheSameInAnyOrder() {
    let clubs = (0..<2).map { _ in Set((0..<30).map { Person("\($0)") }) }
    for club in clubs { for person in club { person.friends = club } }
    #expect(changes(from: clubs[0], to: clubs[1]) == ["nothing changed"])
    for person in clubs.joined() { person.friends = [] }
  }

  @Test func aDeepValueIsCutAndItsRecordingStillOpens() throws {
    let deep = (0..<1000).reduce(Phase.idle) { phase, _ in .after(phase) }
    let file = Scratch()
    let store = Store(with: deep)
    try store.record(to: file.url) { Issue.record($0) }
    #expect(try file.text.contains("<too deep>") && file.read().count == 0)
  }

  @Test func redactionCoversPropertiesCasesKeysAndTypes() {
    @propertyWrapper struct Trimmed { var wrappedValue: String }
    struct Form { @Trimmed var ticket = "secret" }
    enum Login { case ticket(String) }
    struct Ticket<Value> { let value: Value }
    let person = Person("Ada")
    _ = person.ticket

    let values: [Any] = [Form(), Login.ticket("secret"), ["TICKET": "secret"], Ticket(value: "secret"), Set([person])]
    for value in values + [(ticket: "secret", 1)] {
      #expect(text(of: value).contains("secret"))
      for name in ["ticket", "_ticket", "Session.Ticket"] {
        let text = text(of: value, redacting: [name])
        #expect(text.contains("<redacted>") && !text.contains("secret"))
      }
    }
    #expect(text(of: URL(filePath: "/secret"), redacting: ["URL"]) == "<redacted>")
  }

  @Test func aChangeToARedactedValueIsNoticedButNotShown() {
    #expect(changes(from: Row(note: "a"), to: Row(note: "b"), redacting: ["note"]) == ["note: <redacted> → <redacted>"])
    #expect(changes(from: Row(note: "a"), to: Row(note: "a"), redacting: ["note"]) == ["nothing changed"])
  }

  @Test func keysThatReadTheSameAreKeptApart() {
    #expect(
      text(of: [Row(id: 1): "b", Row(id: 2): "a"], redacting: ["Row"]) == #"[<redacted>: "a", <redacted> #2: "b"]"#)
  }
}
