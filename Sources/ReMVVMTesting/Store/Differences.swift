/// Compares any two values, and names each difference by its path.
///
/// The `==` of the app's own types is not believed when it says yes, since it may look at ids alone. Closures always
/// count as equal, and so do two NaNs.
@MainActor struct Differences {
  /// The pairs of objects that are being compared further up, so that a reference cycle does not recurse forever.
  var ancestors: Set<[ObjectIdentifier]> = []
  /// How many pairs of NaNs have been met. Each explains why the values around it are not `==`.
  var nanCount: Int = 0

  mutating func compare(_ expected: Any, _ actual: Any, at path: String) -> [String] {
    var wholeValueDifference: [String] { ["\(path): expected \(show(expected)), found \(show(actual))"] }
    guard type(of: expected) == type(of: actual) else {
      return ["\(path): expected \(show(expected, typed: true)), found \(show(actual, typed: true))"]
    }
    let isEqual = (expected as? any Equatable)?.isEqual(to: actual)
    // That is quick for what the two share, such as the rest of a long list.
    if isEqual != false, StoredValues.areSame(expected, actual) { return [] }
    if isEqual == true, isSystemValue(type(of: expected)) { return [] }

    let left = Mirror(reflecting: expected)
    let right = Mirror(reflecting: actual)
    let hasNaN = isEqual == false && (Self.hasNaN(expected) || Self.hasNaN(actual))
    // A vector's lanes cannot be reflected.
    if hasNaN, expected is any FloatingPoint || expected is any SIMD {
      let isSame = expected is any SIMD ? show(expected) == show(actual) : Self.hasNaN(expected) && Self.hasNaN(actual)
      nanCount += 1
      return isSame ? [] : wholeValueDifference
    }
    // For a value such as a date or a URL, the description is more readable than the stored properties. But a date that
    // is NaN traps when it is described.
    let prefersDescription = isEqual == false && left.displayStyle == .struct && expected is any CustomStringConvertible
    if prefersDescription, !hasNaN, show(expected) != show(actual) { return wholeValueDifference }

    var pair: [ObjectIdentifier] = []
    if type(of: expected) is AnyClass {
      pair = [ObjectIdentifier(expected as AnyObject), ObjectIdentifier(actual as AnyObject)]
      guard pair[0] != pair[1], ancestors.insert(pair).inserted else { return [] }
    } else if left.children.isEmpty, right.children.isEmpty {
      return isEqual == false || show(expected) != show(actual) ? wholeValueDifference : []
    }
    defer { ancestors.remove(pair) }
    let nansBefore = nanCount
    guard let parts = compareParts(left, right, at: path) else { return wholeValueDifference }
    return parts.isEmpty && isEqual == false && nanCount == nansBefore ? wholeValueDifference : parts
  }

  private static func hasNaN(_ value: Any) -> Bool { (value as? any Equatable)?.isEqual(to: value) == false }

  /// Returns `nil` if the two are not made of the same parts, as with different cases of an enum.
  private mutating func compareParts(_ expected: Mirror, _ actual: Mirror, at path: String) -> [String]? {
    switch expected.displayStyle {
    case .collection:
      return compareInOrder(expected.children.map(\.value), actual.children.map(\.value), at: path)
    case .dictionary, .set:
      let left = expected.membersByKey
      let right = actual.membersByKey
      return Set(left.keys).union(right.keys)
        .flatMap { key in
          let path = "\(path)[\(show((left[key] ?? right[key])?.key ?? key))]"
          guard let left = left[key], let right = right[key] else {
            return compareMember(left[key]?.value, right[key]?.value, at: path)
          }
          let keys = expected.displayStyle == .set ? [] : compare(left.key, right.key, at: "the key of \(path)")
          return keys + compare(left.value, right.value, at: path)
        }.sorted()
    default:
      let left = expected.childrenIncludingInherited
      let right = actual.childrenIncludingInherited
      guard left.map(\.label) == right.map(\.label) else { return nil }
      return zip(left, right).flatMap { left, right in
        let name = (left.label ?? "").drop { $0 == "." }
        return compare(left.value, right.value, at: expected.displayStyle == .optional ? path : "\(path).\(name)")
      }
    }
  }

  /// Trims the common suffix first, so that one extra element is reported as one difference, not as a shift of all the
  /// elements after it.
  private mutating func compareInOrder(_ expected: [Any], _ actual: [Any], at path: String) -> [String] {
    var left = expected[...]
    var right = actual[...]
    while left.count != right.count, let last = left.last, let other = right.last,
      compare(last, other, at: path).isEmpty
    {
      left.removeLast()
      right.removeLast()
    }
    return (0..<max(left.count, right.count)).flatMap { index in
      compareMember(left.dropFirst(index).first, right.dropFirst(index).first, at: "\(path)[\(index)]")
    }
  }

  private mutating func compareMember(_ expected: Any?, _ actual: Any?, at path: String) -> [String] {
    if let expected, let actual { return compare(expected, actual, at: path) }
    return [
      "\(path): expected \(expected.map { show($0) } ?? "nothing"), found \(actual.map { show($0) } ?? "nothing")"
    ]
  }

  private func show(_ value: Any, typed: Bool = false) -> String {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional { return mirror.children.first.map { show($0.value, typed: typed) } ?? "nil" }
    let text = (value as? String)?.debugDescription ?? "\(value)"
    return typed ? "\(text) as \(type(of: value))" : text
  }
}

extension Mirror {
  /// The values of a dictionary by their keys, or the members of a set by themselves.
  fileprivate var membersByKey: [AnyHashable: (key: Any, value: Any)] {
    children.reduce(into: [:]) { members, child in
      let parts = displayStyle == .set ? [child.value] : Mirror(reflecting: child.value).children.map(\.value)
      guard let first = parts.first, let last = parts.last, let key = first as? AnyHashable else { return }
      // A key that holds a NaN could never be found again.
      members[key == key ? key : AnyHashable("\(first)")] = (first, last)
    }
  }
}
