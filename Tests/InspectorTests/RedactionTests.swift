import Foundation
import Observation
import ReMVVMInspector
import TestSupport
import Testing

private let secret = "opensesame"

private class Papers: Codable { var value = secret }
private final class OAuthPapers: Papers {}

private final class OrphanPapers: Papers, CustomReflectable {
  var customMirror: Mirror { Mirror(self, children: ["value": value], ancestorRepresentation: .suppressed) }
}

private struct Vault<Value: Codable & Hashable>: Codable, Hashable {
  struct Dial: Codable { var digits = secret }

  let value: Value
}

private struct Login: Codable, Hashable {
  enum CodingKeys: String, CodingKey { case phrase = "phr" }

  var phrase = secret
}

@Observable private final class Account: Codable {
  enum CodingKeys: String, CodingKey { case _phrase = "phr" }

  var phrase = secret
}

/// Stores a phrase under another coding key, and has whatever mirror and description a test gives it.
private struct Form: Codable, CustomReflectable, CustomStringConvertible {
  enum CodingKeys: String, CodingKey { case phrase = "phr" }

  var phrase = secret
  var mirror: (Form) -> Mirror = { Mirror($0, children: []) }

  var customMirror: Mirror { mirror(self) }
  var description: String { "Form with \(phrase)" }
}

/// Encodes whatever a test tells it to, and shows none of it.
private struct Encoding: Codable {
  let write: (any Encoder) throws -> Void

  init(_ write: @escaping (any Encoder) throws -> Void) { self.write = write }
  init(from decoder: any Decoder) { write = { _ in } }
  func encode(to encoder: any Encoder) throws { try write(encoder) }
}

/// A value that is named for redaction reaches neither the log nor the file, in an action or in the state.
@MainActor struct RedactionTests {
  private let file = Scratch()

  /// The log and the recording of a store that starts with `value`, loses it, and is given it again.
  private func output<Value>(_ value: Value, redacting names: Set<String>, actions: ActionNames) throws -> String {
    let store = Store(with: [value], reducer: ReplaceReducer<[Value]>.any)
    let log = Log<String>()
    store.logActions(redacting: names, to: log.add)
    try store.record(to: file.url, actions: actions, redacting: names) { Issue.record($0) }
    store.dispatch(action: Replace(state: [Value]()))
    store.dispatch(action: Replace(state: [value]))
    return try log.values.joined() + file.text
  }

  private func expectHidden<Value>(
    _ value: Value, by name: String, actions: ActionNames = [:], sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    #expect(try output(value, redacting: [], actions: actions).contains(secret), sourceLocation: sourceLocation)
    let redacted = try output(value, redacting: [name], actions: actions)
    #expect(!redacted.contains(secret), "Redacting \(name)", sourceLocation: sourceLocation)
  }

  private func expectHidden<Value: Codable>(
    _ value: Value, by name: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    try expectHidden(value, by: name, actions: ["set": Replace<[Value]>.self], sourceLocation: sourceLocation)
  }

  /// For a value that reflection cannot see all of, which may be withheld even if the app names nothing.
  private func expectWithheld<Value: Codable>(_ value: Value, sourceLocation: SourceLocation = #_sourceLocation) throws
  {
    let text = try output(value, redacting: ["phrase"], actions: ["set": Replace<[Value]>.self])
    #expect(!text.contains(secret) && text.contains(#""withheld":"redacted""#), sourceLocation: sourceLocation)
  }

  private func replayed<Value: Codable>(_ value: Value) throws -> Value? {
    let actions: ActionNames = ["set": Replace<[Value]>.self]
    _ = try output(value, redacting: ["phrase", "Vault"], actions: actions)
    return try file.read().replay(with: ReplaceReducer<[Value]>.any, actions: actions).first
  }

  // MARK: Types

  @Test func aClassNameCoversItsSubclasses() throws {
    try expectHidden(OAuthPapers() as Papers, by: "Papers")
    try expectHidden(OrphanPapers(), by: "Papers")
  }

  @Test func aTypeCanBeNamedInAnySpelling() throws {
    let spellings = [
      "Vault", "\(Vault<String>.self)", String(reflecting: Vault<String>.self), "App.Vault<Swift.String>",
      "Vault<(Int) -> App.Key>", "Vault?", "[Vault]", "Vault.self", "Vault<String>.Type", "@Vault", " vault ",
    ]
    for name in spellings { try expectHidden(Vault(value: secret), by: name) }
    for name in ["Dial", "Vault<Int>.Dial", String(reflecting: Vault<Int>.Dial.self)] {
      try expectHidden(Vault<Int>.Dial(), by: name)
    }
  }

  @Test func aNamedTypeIsHiddenInAnyContainer() throws {
    let vault = Vault(value: secret)
    try expectHidden(Optional(Optional(vault)), by: "Vault")
    try expectHidden(Set([vault]), by: "Vault")
    try expectHidden([vault: 1], by: "Vault")
    try expectHidden([[vault]: 1], by: "Vault")
    try expectHidden(vault as any Hashable, by: "Vault")
    try expectHidden(AnyHashable(vault), by: "Vault")
    try expectHidden(Result<Vault<String>, Oops>.success(vault), by: "Vault")
  }

  // MARK: Properties and enum cases

  @Test func aPropertyIsHiddenHoweverItIsStored() throws {
    class Base: Codable { var phrase = secret }
    final class Derived: Base {}
    struct Failure: Error { var phrase = secret }
    try expectHidden(Derived(), by: "phrase")
    try expectHidden(Account(), by: "phrase")
    try expectHidden(Failure() as any Error, by: "phrase")
    for name in ["PHRASE", "$phrase", #"\Login.phrase"#, "phrase:"] { try expectHidden(Login(), by: name) }
  }

  @Test func anEnumPayloadIsHiddenByItsCaseOrItsLabel() throws {
    enum Step: Codable {
      case one(phrase: String)
      case two(name: String, phrase: String)
    }
    try expectHidden(Step.one(phrase: secret), by: "phrase")
    try expectHidden(Step.two(name: "Ada", phrase: secret), by: "phrase")
    try expectHidden(Step.two(name: secret, phrase: ""), by: "Step.two(name:phrase:)")
  }

  // MARK: Dictionary keys

  @Test func aDictionaryKeyOfAnyTypeCanBeNamed() throws {
    struct Raw: RawRepresentable, Hashable, Codable { let rawValue: String }
    struct Composite: Hashable, Codable { var user = 1, field = "Signature" }
    enum Field: String, Codable { case sign = "Signature" }
    enum Key: String, CodingKey { case signature }
    enum Header: Hashable, Codable {
      case custom(String)
      case signature(realm: Int)
    }
    try expectHidden([Raw(rawValue: "Signature"): secret], by: "Signature")
    try expectHidden([Composite(): secret], by: "Signature")
    try expectHidden([Field.sign: secret], by: "Signature")
    try expectHidden([Field.sign: secret], by: "sign")
    try expectHidden([Key.signature: secret], by: "Signature")
    try expectHidden([Header.custom("Signature"): secret], by: "Signature")
    try expectHidden([Header.signature(realm: 1): secret], by: "Signature")
    try expectHidden([Optional("Signature"): secret], by: "Signature")
    try expectHidden([AnyHashable(Field.sign): secret], by: #"headers["Signature"]"#)
    try expectHidden([7: secret], by: "7")
    try expectHidden(["a<b>.c": secret], by: "a<b>.c")
  }

  @Test func aKeyIsMatchedInAListOfPairs() throws {
    try expectHidden(["ticket": secret] as KeyValuePairs, by: "ticket")
    try expectHidden([URLQueryItem(name: "ticket", value: secret)], by: "ticket")
    try expectHidden(["ticket": secret].sorted { $0.key < $1.key }, by: "ticket")
  }

  @Test func aNamedKeyHidesItsValueEvenIfTheKeyIsHiddenToo() {
    #expect(text(of: [Login(phrase: "ticket"): secret], redacting: ["Login", "ticket"]) == "[<redacted>: <redacted>]")
  }

  @Test func aChangeToARedactedKeyIsNoticedButNotShown() {
    let old = [Login(phrase: "a"): 1]
    let new = [Login(phrase: "b"): 1]
    #expect(changes(from: old, to: new, redacting: ["Login"]) == ["state: [<redacted>: 1] → [<redacted>: 1]"])
    #expect(changes(from: old, to: old, redacting: ["Login"]) == ["nothing changed"])
  }

  @Test func equalCollectionsOfSecretsAreNotAChange() {
    let logins = (0..<50).map { Login(phrase: "\($0)") }
    var other = Set<Login>(minimumCapacity: 1000)
    other.formUnion(logins)
    #expect(changes(from: Set(logins), to: other, redacting: ["phrase"]) == ["nothing changed"])

    let pairs = Dictionary(uniqueKeysWithValues: zip(logins, logins))
    var rehashed = pairs
    rehashed.reserveCapacity(1000)
    #expect(changes(from: pairs, to: rehashed, redacting: ["phrase"]) == ["nothing changed"])
  }

  // MARK: Custom mirrors and encodings

  @Test func whatAMirrorLeavesOutIsNeitherEncodedNorDescribed() throws {
    try expectWithheld(Form { Mirror($0, children: ["kind": "form"]) })
    try expectWithheld(Form())
    try expectWithheld([Vault(value: 1): [Form { Mirror($0, children: ["kind": "form"]) }]])
  }

  @Test func aMirrorCannotShowASecretByDroppingItsName() throws {
    for style in [.optional, .collection, .set, .dictionary, .tuple, .enum, .struct] as [Mirror.DisplayStyle] {
      try expectWithheld(Form { Mirror($0, children: ["phrase": $0.phrase], displayStyle: style) })
    }
    try expectWithheld(Form { Mirror($0, unlabeledChildren: [$0.phrase]) })
    try expectWithheld(Form { Mirror($0, unlabeledChildren: [Login()], displayStyle: .dictionary) })
    try expectWithheld(Form { Mirror(reflecting: $0.phrase) })
    try expectHidden(Form { Mirror(reflecting: Vault(value: $0.phrase)) }, by: "Vault")
    let tuple = Form { Mirror($0, children: ["text": $0.phrase], displayStyle: .tuple) }
    try expectHidden(Result<Form, Oops>.success(tuple), by: "Form")
  }

  @Test func aSecretInAnObjectThatIsNotEnteredIsNotEncoded() throws {
    final class Keychain { let phrase = secret }
    struct Session: Codable {
      let keychain = Keychain()

      init() {}
      init(from decoder: any Decoder) {}
      func encode(to encoder: any Encoder) throws { try ["phr": keychain.phrase].encode(to: encoder) }
    }
    try expectWithheld(Session())
  }

  @Test func aNameThatOnlyEncodingRevealsIsHonoured() throws {
    try expectHidden(Encoding { try ["_phrase": secret].encode(to: $0) }, by: "phrase")
    try expectHidden(Encoding { try [#"a"b"#: secret].encode(to: $0) }, by: #"a"b"#)
    try expectHidden(Encoding { try? [Vault(value: secret)].encode(to: $0) }, by: "Vault")
  }

  // MARK: Replay

  @Test func valuesWithoutSecretsStillReplay() throws {
    enum Kind: String, Codable { case book = "B" }
    struct Row: Codable, Equatable, Identifiable {
      var id = UUID()
      var kind = Kind.book
      var due = Date(timeIntervalSince1970: 0)
      var pages = 1..<UInt8(9)
      var link = URL(filePath: "/a")
      var price = Decimal(3)
      var zone = TimeZone.gmt
      var notes: [Kind: Set<Float>] = [.book: [1, 2]]
      var word = "phrase"
    }
    struct Shelf: Codable, Equatable, CustomReflectable {
      var name = "New"
      var rows: Entities<Row> = [Row()]
      var customMirror: Mirror { Mirror(self, children: ["title": name, "rows": rows]) }
    }
    let row = Row()
    let shelves = [Kind.book: Shelf()]
    #expect(try replayed(row) == row)
    #expect(try replayed(shelves) == shelves)
  }

  @Test func aFailedReplayDoesNotQuoteASecret() throws {
    typealias State = [[Vault<String>: Login]]
    _ = try output([Vault(value: "a"): Login(phrase: "b")], redacting: ["Vault", "phrase"], actions: [:])
    let start: State = [[Vault(value: secret): Login()], [Vault(value: secret): Login()]]
    let error = #expect(throws: RecordingError.self) {
      try file.read().replay(with: ReplaceReducer<State>.any, actions: [:], from: start)
    }
    #expect(error?.description.contains("<redacted>") == true && error?.description.contains(secret) == false)
  }

  @Test func replayDoesNotCompareASecretThatTheFileShows() throws {
    _ = try output(Login(phrase: "old"), redacting: [], actions: [:])
    let recording = try file.read(file.text.replacing(#""redacted":[]"#, with: #""redacted":["phrase"]"#).utf8)
    try recording.replay(with: ReplaceReducer<[Login]>.any, actions: [:], from: [Login()], through: 0)
  }
}
