import Observation

/// Compares two values by what they store, whatever the `==` of the app's types says.
///
/// When in doubt they differ: closures that are not copies of one, objects that are not plain data, and whatever lies
/// beyond a limit. The first difference ends the comparison, so a cycle costs no more than the limit on depth.
@usableFromInline package struct StoredValues {
  /// Deep enough for any model, and shallow enough for a phone's stack.
  static let depthLimit: Int = 48

  private var depth: Int = 0
  /// Values that share their parts can have far more paths through them than they have bytes.
  private var reflectionsLeft: Int

  @usableFromInline @inline(never) package static func areSame<Value>(_ old: Value, _ new: Value) -> Bool {
    var values = StoredValues(reflectionsLeft: 1_000_000)
    return values.compare(old, new)
  }

  /// The same, but soon in doubt. It is for a caller that asks often, and can look more closely later.
  package static func areSameAtAGlance<Value>(_ old: Value, _ new: Value) -> Bool {
    var values = StoredValues(reflectionsLeft: 0)
    return values.compare(old, new)
  }

  private init(reflectionsLeft: Int) {
    self.reflectionsLeft = reflectionsLeft
  }

  package mutating func compare<Value>(_ old: Value, _ new: Value) -> Bool {
    if haveSameBits(old, new) { return true }
    guard depth < Self.depthLimit else { return false }
    depth += 1
    defer { depth -= 1 }

    switch StoredShape.of(old) {
    case .system: return (old as? any Equatable)?.isEqual(to: new) == true
    case .container: return (old as? any StoredContainer)?.storesTheSame(as: new, comparingWith: &self) == true
    case .existential: return compareBoxed(old, new)
    case .properties(let layout): return compareProperties(at: layout.differingProperties(old, new), old, new)
    case .object: return isPlainData(object: old) && type(of: old as Any) == type(of: new as Any) && reflect(old, new)
    case .reflected: return reflect(old, new)
    case .hidden: return false
    }
  }

  private mutating func compareBoxed(_ old: Any, _ new: Any) -> Bool {
    func compare<Value>(as _: Value.Type) -> Bool {
      guard let old = old as? Value, let new = new as? Value else { return false }
      return self.compare(old, new)
    }
    let oldType = type(of: old)
    guard oldType == type(of: new) else { return false }
    // Most of the properties that get this far are text.
    return oldType == String.self ? old as? String == new as? String : compare(as: oldType)
  }

  private mutating func compareProperties<Value>(at positions: [Int], _ old: Value, _ new: Value) -> Bool {
    guard !positions.isEmpty else { return true }
    guard let (old, new) = mirrors(old, new) else { return false }
    return positions.allSatisfy { compareBoxed(old.children[AnyIndex($0)].value, new.children[AnyIndex($0)].value) }
  }

  private mutating func reflect(_ oldValue: Any, _ newValue: Any) -> Bool {
    guard let (old, new) = mirrors(oldValue, newValue) else { return false }
    let oldChildren = old.childrenIncludingInherited
    let newChildren = new.childrenIncludingInherited
    guard oldChildren.count == newChildren.count else { return false }
    guard oldChildren.isEmpty else {
      return zip(oldChildren, newChildren).allSatisfy { $0.label == $1.label && compareBoxed($0.value, $1.value) }
    }
    return switch old.displayStyle {
    case .enum: String(reflecting: oldValue) == String(reflecting: newValue)
    case .collection, .dictionary, .set: true
    default: (oldValue as? any Equatable)?.isEqual(to: newValue) == true
    }
  }

  private mutating func mirrors(_ old: Any, _ new: Any) -> (Mirror, Mirror)? {
    reflectionsLeft -= 1
    return reflectionsLeft < 0 ? nil : (Mirror(reflecting: old), Mirror(reflecting: new))
  }

  /// Any other object may be in use on another thread, or have a view that observes this very instance.
  private func isPlainData(object: Any) -> Bool {
    object is any Equatable && !(object is any Observable) && !(object is any Actor)
  }
}

/// A type whose mirror would be slow, or in no fixed order, and that gives its elements to be compared instead.
package protocol StoredContainer {
  func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool
}

extension Optional: StoredContainer {
  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    switch (self, other as? Self) {
    case (nil, .some(nil)): true
    case (let old?, let new??): values.compare(old, new)
    default: false
    }
  }
}

extension Array: StoredContainer {
  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    guard let other = other as? Self, count == other.count else { return false }
    // Safe: the bytes are only read, and only during the call.
    return withUnsafeBytes { old in other.withUnsafeBytes { haveSameBytes(old, $0) } }
      || indices.allSatisfy { values.compare(self[$0], other[$0]) }
  }
}

extension Set: StoredContainer {
  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    guard let other = other as? Self, count == other.count else { return false }
    return allSatisfy { old in other.firstIndex(of: old).map { values.compare(old, other[$0]) } == true }
  }
}

extension Dictionary: StoredContainer {
  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    guard let other = other as? Self, count == other.count else { return false }
    return allSatisfy { key, value in
      guard let index = other.index(forKey: key) else { return false }
      return values.compare(key, other.keys[index]) && values.compare(value, other.values[index])
    }
  }
}

extension Mirror {
  /// The children of the topmost superclass come first.
  package var childrenIncludingInherited: [Child] {
    sequence(first: self, next: \.superclassMirror).reversed().flatMap(\.children)
  }
}
