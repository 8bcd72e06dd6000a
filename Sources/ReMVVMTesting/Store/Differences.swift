/// Compares any two values, and names each difference by its path.
///
/// A part that is `Equatable` is compared with `==`, and any other through its `Mirror`. Closures always count as
/// equal.
@MainActor struct Differences {
  /// The pairs of objects that are being compared further up, so that a reference cycle does not recurse forever.
  private var ancestors: Set<[ObjectIdentifier]> = []

  static func between(_ expected: Any, and actual: Any, at path: String) -> [String] {
    Differences().compare(expected, actual, at: path)
  }

  private func compare(_ expected: Any, _ actual: Any, at path: String) -> [String] {
    var wholeValueDifference: [String] { ["\(path): expected \(show(expected)), found \(show(actual))"] }
    guard type(of: expected) == type(of: actual) else {
      return ["\(path): expected \(show(expected, typed: true)), found \(show(actual, typed: true))"]
    }
    let isEqual = (expected as? any Equatable)?.equals(actual)
    if isEqual == true { return [] }

    let (left, right) = (Mirror(reflecting: expected), Mirror(reflecting: actual))
    // For a value such as a date or a URL, the description is more readable than the stored properties.
    let prefersDescription = isEqual == false && left.displayStyle == .struct && expected is any CustomStringConvertible
    if prefersDescription, show(expected) != show(actual) { return wholeValueDifference }

    var inner = self
    if type(of: expected) is AnyClass {
      let pair = [ObjectIdentifier(expected as AnyObject), ObjectIdentifier(actual as AnyObject)]
      guard pair[0] != pair[1], inner.ancestors.insert(pair).inserted else { return [] }
    } else if left.children.isEmpty, right.children.isEmpty {
      return isEqual == false || show(expected) != show(actual) ? wholeValueDifference : []
    }
    guard let parts = inner.compareParts(left, right, at: path) else { return wholeValueDifference }
    return parts.isEmpty && isEqual == false ? wholeValueDifference : parts
  }

  /// Returns `nil` if the two are not made of the same parts, as with different cases of an enum.
  private func compareParts(_ expected: Mirror, _ actual: Mirror, at path: String) -> [String]? {
    switch expected.displayStyle {
    case .collection:
      return compareInOrder(expected.children.map(\.value), actual.children.map(\.value), at: path)
    case .dictionary, .set:
      let (left, right) = (expected.membersByKey, actual.membersByKey)
      return Set(left.keys).union(right.keys)
        .flatMap { compareMember(left[$0], right[$0], at: "\(path)[\(show($0.base))]") }.sorted()
    default:
      let (left, right) = (expected.allChildren, actual.allChildren)
      guard left.map(\.label) == right.map(\.label) else { return nil }
      return zip(left, right).flatMap { left, right in
        let name = (left.label ?? "").drop { $0 == "." }
        return compare(left.value, right.value, at: expected.displayStyle == .optional ? path : "\(path).\(name)")
      }
    }
  }

  /// Trims the common suffix first, so that one extra element is reported as one difference, not as a shift of all the
  /// elements after it.
  private func compareInOrder(_ expected: [Any], _ actual: [Any], at path: String) -> [String] {
    var (left, right) = (expected[...], actual[...])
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

  private func compareMember(_ expected: Any?, _ actual: Any?, at path: String) -> [String] {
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

extension Equatable {
  fileprivate func equals(_ other: Any) -> Bool { self == other as? Self }
}

extension Mirror {
  fileprivate var allChildren: [Child] { (superclassMirror?.allChildren ?? []) + children }

  /// The values of a dictionary by their keys, or the members of a set by themselves.
  fileprivate var membersByKey: [AnyHashable: Any] {
    children.reduce(into: [:]) { members, child in
      let parts = displayStyle == .set ? [child.value] : Mirror(reflecting: child.value).children.map(\.value)
      if let key = parts.first as? AnyHashable { members[key] = parts.last }
    }
  }
}
