import Foundation

/// Takes the snapshot of one value, by reflection. It needs no conformance, and terminates on any graph of objects.
///
/// Every value is read through `snapshot(of:)`, and every label is checked before its value is read. Text that an app's
/// type supplies, such as its description, is used only where the type cannot be storing a named property.
struct Reflector {
  /// Deep enough for any model, and shallow enough for a phone's stack and for JSON readers.
  static let depthLimit: Int = 48

  var redaction: Redaction = Redaction()
  /// With these, redacted values are read too: to be added to them, and for a fingerprint that is valid in this process.
  var secretValues: SecretValues?
  /// With a cache, rows that have not changed are not read, and so do not count for the two properties below.
  var cache: SnapshotCache?
  /// Whether something was redacted or cut off. Encoding the value could then reveal a secret, or never terminate.
  private(set) var hasOmittedValues: Bool = false
  /// Whether the value has a distrusted mirror or an object that was not entered, where a secret could be stored.
  private(set) var mayHaveMissedProperties: Bool = false

  private(set) var path: [Change.PathComponent] = []
  /// Retains each object, so that no other can be allocated at its address.
  private(set) var seen: [ObjectIdentifier: (object: AnyObject, pathText: String)] = [:]
  private(set) var isUnordered: Bool = false
  private(set) var isInsideSecret: Bool = false

  mutating func snapshot(of value: Any) -> Snapshot {
    if redaction.covers(type: type(of: value)) { return redact(value) }
    if let text = literal(for: value) { return leaf(text, of: value) }
    guard path.count < Self.depthLimit else { return leaveOut("<too deep>") }
    if let cache {
      // The type is tested first, because a cast would unwrap an optional.
      if !isUnordered, type(of: value) is any AnyEntities.Type, let rows = value as? any AnyEntities {
        return rows.snapshot(with: &self, cache: cache)
      }
      cache.noteReading(value)
    }
    let mirror = Mirror(reflecting: value)
    if redaction.distrustsMirror(of: type(of: value)) {
      mayHaveMissedProperties = true
      if mayRevealSecret(customMirror: mirror, of: value) { return redact(value) }
    }
    switch mirror.displayStyle {
    case .optional:
      return mirror.children.first.map { snapshot(of: $0.value) } ?? Snapshot(leaf: "nil")
    case .collection:
      return Snapshot(list: mirror.children.enumerated().map { child($1.value, at: .index($0)) })
    case .set:
      return set(mirror)
    case .dictionary:
      return dictionary(mirror)
    case .tuple:
      return fields(of: mirror, named: "", hidingLast: isPairWithNamedKey(mirror))
    default:
      return instance(value, mirror)
    }
  }

  private mutating func leaf(_ text: String, of value: Any) -> Snapshot {
    if isInsideSecret {
      if text.hasPrefix("\"") || type(of: value) == Int.self || type(of: value) == UUID.self {
        secretValues?.learn(text)
      }
    } else if isUnordered, text.hasPrefix("\""), secretValues?.occur(in: text) == true {
      // Other copies are hidden as they are written, but a key has to be told from its neighbours first.
      hasOmittedValues = true
      return Snapshot(leaf: Snapshot.redactedText, fingerprint: text.hashValue)
    }
    return Snapshot(leaf: text)
  }

  // MARK: Structs, enums and objects

  private mutating func instance(_ value: Any, _ mirror: Mirror) -> Snapshot {
    let name = "\(type(of: value))"
    if type(of: value) is AnyClass { return object(value, mirror, named: name) }
    guard let first = mirror.children.first else {
      return Snapshot(leaf: (mirror.displayStyle == .enum ? "." : "") + "\(value)".escapingControls)
    }
    guard mirror.displayStyle == .enum, let label = first.label else {
      return fields(of: mirror, named: name, hidingLast: isPairWithNamedKey(mirror))
    }
    if redaction.covers(name: label) { return Snapshot(".\(label)", keys: ["0"], values: [redact(first.value)]) }
    let payloadType = type(of: first.value)
    // A custom mirror can pose as a tuple, and its type must not skip the checks in `snapshot(of:)`.
    // The mirror of an `Entities` is not made, since it copies every row.
    if !redaction.distrustsMirror(of: payloadType), !(payloadType is any AnyEntities.Type) {
      let payload = Mirror(reflecting: first.value)
      if payload.displayStyle == .tuple, !payload.children.isEmpty {
        cache?.noteReading(first.value)
        // An unlabelled pair is not searched for a name, since it may hold a long list.
        let isPair = payload.children.reversed().first?.label == "value" && isPairWithNamedKey(payload)
        return fields(of: payload, named: ".\(label)", hidingLast: isPair)
      }
    }
    return Snapshot(".\(label)", keys: ["0"], values: [child(first.value, at: .key("0"))])
  }

  /// Other objects are services. They change without an action, and perhaps on another thread.
  static func isData(object: Any) -> Bool {
    (object is any Equatable || object is any Encodable) && !(object is any Actor)
  }

  private mutating func object(_ value: Any, _ mirror: Mirror, named name: String) -> Snapshot {
    guard path.isEmpty ? !(value is any Actor) : Self.isData(object: value) else {
      mayHaveMissedProperties = true
      return Snapshot(leaf: "<\(name)>")
    }
    let object = value as AnyObject
    if let earlier = seen[ObjectIdentifier(object)] { return leaveOut("<same as \(earlier.pathText)>") }
    if isUnordered, !seen.isEmpty { return leaveOut("<\(name)>") }
    seen[ObjectIdentifier(object)] = (object, Change.pathText(of: path))
    return fields(of: mirror, named: name)
  }

  private mutating func fields(of mirror: Mirror, named name: String, hidingLast: Bool = false) -> Snapshot {
    // Macros keep their bookkeeping, such as an observation registrar, under `_$`.
    let children = mirror.childrenIncludingInherited.filter { $0.label?.hasPrefix("_$") != true }
    let keys = children.enumerated().map { $1.label.map(propertyName) ?? "\($0)" }
    let values = keys.enumerated().map { index, key in
      let isSecret = redaction.covers(name: key) || (hidingLast && index == children.count - 1)
      return isSecret ? redact(children[index].value) : child(children[index].value, at: .key(key))
    }
    return Snapshot(name, keys: distinct(keys), values: values)
  }

  // MARK: Sets and dictionaries

  private mutating func set(_ mirror: Mirror) -> Snapshot {
    var elements = mirror.children.map { unordered($0.value) }.map { (text: $0.summary(limit: .max), value: $0) }
    // Elements that read the same differ at most in their fingerprints.
    elements.sort { $0.text != $1.text ? $0.text < $1.text : $0.value.hashValue < $1.value.hashValue }
    return Snapshot(list: elements.map(\.value))
  }

  private mutating func dictionary(_ mirror: Mirror) -> Snapshot {
    var pairs: [(key: String, value: Any, redacted: Snapshot?, rank: (text: String, hash: Int))] = []
    var fingerprint = 0
    for pair in mirror.children {
      let parts = Mirror(reflecting: pair.value).children.map(\.value)
      guard let key = parts.first, let value = parts.last else { continue }
      let keySnapshot = unordered(key)
      // A key is kept as text, which has no fingerprint, so the dictionary carries it. The sum ignores the order.
      if keySnapshot.containsRedacted { fingerprint &+= redact(pair.value).fingerprint }
      pairs.append((keySnapshot.dictionaryKey, value, redaction.covers(key: key) ? redact(value) : nil, ("", 0)))
    }
    // Keys that differ only in what is left out read the same. Their values order them, as a set's elements are.
    let counts = Dictionary(pairs.map { ($0.key, 1) }, uniquingKeysWith: +)
    for (index, pair) in pairs.enumerated() where counts[pair.key] != 1 {
      let value = pair.redacted ?? unordered(pair.value)
      pairs[index].rank = (value.summary(limit: .max), value.hashValue)
    }
    pairs.sort { $0.key != $1.key ? $0.key < $1.key : $0.rank < $1.rank }
    let values = pairs.map { $0.redacted ?? child($0.value, at: .key($0.key)) }
    var snapshot = Snapshot("", keys: distinct(pairs.map(\.key)), values: values)
    snapshot.fingerprint = fingerprint
    return snapshot
  }

  /// Reads a set element or a dictionary key. These come in any order, so each gets its own record of seen objects.
  private mutating func unordered(_ value: Any) -> Snapshot {
    let before = self
    if !isUnordered { seen = [:] }
    isUnordered = true
    defer {
      seen = before.seen
      isUnordered = before.isUnordered
    }
    return child(value, at: .key("[…]"))
  }

  mutating func child(_ value: Any, at component: Change.PathComponent) -> Snapshot {
    path.append(component)
    defer { path.removeLast() }
    return snapshot(of: value)
  }

  // MARK: Redaction

  /// Whether showing a custom mirror would skip a check of a name, or use a description that could quote a secret.
  private func mayRevealSecret(customMirror mirror: Mirror, of value: Any) -> Bool {
    if redaction.covers(type: mirror.subjectType) { return true }
    let children = mirror.childrenIncludingInherited
    switch mirror.displayStyle {
    case .optional, .collection, .set:
      return children.contains { $0.label.map(redaction.covers(name:)) == true }
    case .dictionary:
      return children.contains {
        $0.label.map(redaction.covers(name:)) == true || Mirror(reflecting: $0.value).displayStyle != .tuple
      }
    case _ where children.isEmpty:
      let describesItself =
        value is any CustomStringConvertible || value is any CustomDebugStringConvertible
        || value is any TextOutputStreamable
      return describesItself && !(type(of: value) is AnyClass)
    default:
      return !(value is any Sequence) && children.contains { $0.label == nil }
    }
  }

  /// Whether a value is a key with its value, as in `KeyValuePairs` or `URLQueryItem`, and that key is named.
  private func isPairWithNamedKey(_ pair: Mirror) -> Bool {
    let shapes: [[String?]] = [[".0", ".1"], ["key", "value"], ["name", "value"], ["field", "value"]]
    guard !redaction.isEmpty, shapes.contains(pair.children.map(\.label)) else { return false }
    return pair.children.first.map { redaction.covers(key: $0.value) } == true
  }

  private mutating func redact(_ value: Any) -> Snapshot {
    hasOmittedValues = true
    guard let secretValues else { return Snapshot(leaf: Snapshot.redactedText) }
    var plain = Reflector(secretValues: secretValues, cache: cache, path: path + [.key("")], isInsideSecret: true)
    return Snapshot(leaf: Snapshot.redactedText, fingerprint: plain.snapshot(of: value).hashValue)
  }

  private mutating func leaveOut(_ text: String) -> Snapshot {
    hasOmittedValues = true
    return Snapshot(leaf: text)
  }
}

/// The name that a stored, wrapped or lazy property, or a tuple's element, has in source code.
private func propertyName(_ label: String) -> String {
  let lazy = "$__lazy_storage_$_"
  return String(label.hasPrefix(lazy) ? label.dropFirst(lazy.count) : label.drop { $0 == "_" || $0 == "." })
}

/// Numbers the second and later occurrences of a key.
private func distinct(_ keys: [String]) -> [String] {
  var counts: [String: Int] = [:]
  return keys.map { key in
    counts[key, default: 0] += 1
    guard let count = counts[key], count > 1 else { return key }
    return key.hasSuffix("]") ? "\(key.dropLast()) #\(count)]" : "\(key) #\(count)"
  }
}
