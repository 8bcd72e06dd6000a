/// The names of the properties, enum cases, dictionary keys and types whose values are never shown.
/// Case and punctuation are ignored.
///
/// Where a name can be read in two ways, both match: hiding too much is safer than hiding too little.
final class Redaction {
  private typealias TypeTraits = (isNamed: Bool, hasUnknownMirror: Bool)

  /// In lower case.
  let names: Set<String>
  /// Those that also match as part of a name.
  let usualNames: [String]
  private let spellings: Set<String>
  private var verdicts: [String: Bool] = [:]
  /// Building a type's name is slow, and a state has many values of few types.
  private var traitsByType: [ObjectIdentifier: TypeTraits] = [:]

  /// Takes the names as a recording's header has them.
  init(names: Set<String> = [], usualNames: [String] = []) {
    self.names = names
    self.usualNames = usualNames
    spellings = Set(names.map(spelling))
  }

  /// Takes names as the app gives them. Each also counts in its simple form, so `App.Secret<String>` matches `Secret`.
  func adding(_ added: Set<String>) -> Redaction {
    Redaction(
      names: names.union(added.flatMap { [$0, simpleName($0)] }.map { $0.lowercased() }), usualNames: usualNames)
  }

  var isEmpty: Bool { names.isEmpty && usualNames.isEmpty }

  /// Whether a property, enum case or coding key is named. The prefixes of generated storage are ignored.
  func covers(name: String) -> Bool {
    guard !isEmpty else { return false }
    if let verdict = verdicts[name] { return verdict }
    let plain = String(name.prefix { $0 != "<" })
    // The text of a tuple's type, or of a key with parts, holds the names of those parts.
    let verdict =
      [name, plain].contains { spellings.contains(spelling($0)) }
      || UsualNames.occur(usualNames, in: String(plain.prefix { $0 != "(" }))
    // The keys of dictionaries come here too, and are unbounded in number.
    if verdicts.count == 10_000 { verdicts = [:] }
    verdicts[name] = verdict
    return verdict
  }

  /// Whether `type` or one of its superclasses is named.
  func covers(type: Any.Type) -> Bool { !isEmpty && traits(of: type).isNamed }

  /// Whether the value that a dictionary holds under `key` must be hidden.
  ///
  /// A key is named by its description, raw value, coding key or enum case, or by those of anything that it contains.
  func covers(key: Any) -> Bool {
    !isEmpty && (covers(name: "\(key)") || containsName(key, depth: 0, isInObject: false))
  }

  /// Whether `type` could store a named property without reflection revealing it.
  ///
  /// Swift has no public way to look behind a custom mirror. Those of the system's libraries and of `Entities` are
  /// known to show all that the app has put in them.
  func distrustsMirror(of type: Any.Type) -> Bool { !isEmpty && traits(of: type).hasUnknownMirror }

  private func containsName(_ value: Any, depth: Int, isInObject: Bool) -> Bool {
    if let text = value as? String, covers(name: text) { return true }
    if let value = value as? any RawRepresentable, covers(name: "\(value.rawValue)") { return true }
    let codingKey = value as? any CodingKey ?? (value as? any CodingKeyRepresentable)?.codingKey
    if let codingKey, covers(name: codingKey.stringValue) { return true }

    // As in a snapshot, neither a service nor an object within an object is entered. The latter ends any cycle.
    let isObject = type(of: value) is AnyClass
    guard depth < Reflector.depthLimit, !(isObject && (isInObject || !Reflector.isData(object: value))) else {
      return false
    }
    let mirror = Mirror(reflecting: value)
    let children = mirror.childrenIncludingInherited
    guard let first = children.first else { return covers(name: "\(value)") }
    if mirror.displayStyle == .enum, let label = first.label, covers(name: label) { return true }
    return children.contains { containsName($0.value, depth: depth + 1, isInObject: isInObject || isObject) }
  }

  private func traits(of type: Any.Type) -> TypeTraits {
    if let traits = traitsByType[ObjectIdentifier(type)] { return traits }
    // Not `superclassMirror`, which a custom mirror can suppress.
    let lineage = sequence(first: type) { ($0 as? AnyClass).flatMap(_getSuperclass) }
    let traits = (lineage.contains { covers(name: "\($0)") }, hasUnknownMirror(type))
    traitsByType[ObjectIdentifier(type)] = traits
    return traits
  }
}

/// What `api_key`, `apiKey` and `API-KEY` have in common.
private func spelling(_ name: String) -> String {
  let letters = name.lowercased().filter { $0.isLetter || $0.isNumber }
  return letters.isEmpty ? name : letters
}

/// Whether `type` has a custom mirror that may leave out some of what it stores. It is slow, so cache the answer.
func hasUnknownMirror(_ type: Any.Type) -> Bool {
  type is any CustomReflectable.Type && !isFromSystem(type) && !(type is any AnyEntities.Type)
}

/// The last identifier of a path or a type, without generic arguments, argument labels or punctuation.
private func simpleName(_ name: String) -> String {
  var outsideBrackets = ""
  var depth = 0
  for character in name.replacing("->", with: "") {
    if "<(".contains(character) { depth += 1 }
    if depth == 0 { outsideBrackets.append(character) }
    if ">)".contains(character) { depth = max(depth - 1, 0) }
  }
  let parts = outsideBrackets.split { ".[]".contains($0) }.map { part in
    part.filter { !"?!:\"`".contains($0) }.trimmingPrefix("any ").drop { "_$@ ".contains($0) }
      .reversed().drop(while: \.isWhitespace).reversed()
  }
  return parts.map { String($0) }.last { !["", "self", "Type"].contains($0) } ?? name
}
