/// Which bytes of a struct or a tuple belong to which property. The rest are padding, and hold anything.
///
/// Swift stores properties in order, each at its alignment. That is checked against one value, by its size and by each
/// property's bytes, and a type that does not fit has no layout. The bytes are only ever compared, never used as a value.
struct PropertyLayout: Sendable {
  /// The bytes of each child of the mirror, without any padding inside it.
  private var properties: [[Range<Int>]] = []

  init?<Value>(of value: Value, depth: Int = 0) {
    guard depth < StoredValues.depthLimit, !(Value.self is any CustomReflectable.Type) else { return nil }
    let mirror = Mirror(reflecting: value)
    guard mirror.displayStyle == .struct || mirror.displayStyle == .tuple else { return nil }

    var end = 0
    for child in mirror.children {
      func locate<Property>(_: Property.Type) -> [Range<Int>]? {
        let size = MemoryLayout<Property>.size
        let alignment = MemoryLayout<Property>.alignment
        let start = (end + alignment - 1) / alignment * alignment
        end = start + size
        guard end <= MemoryLayout<Value>.size, let property = child.value as? Property else { return nil }
        let inner = PropertyLayout(of: property, depth: depth + 1)?.properties.flatMap { $0 } ?? [0..<size]
        let outer = inner.map { $0.lowerBound + start..<$0.upperBound + start }
        return zip(inner, outer).allSatisfy { Self.isSame($0, of: property, as: $1, of: value) } ? outer : nil
      }
      let type = type(of: child.value)
      guard let bytes = locate(type) else { return nil }
      properties.append(bytes)
    }
    guard end == MemoryLayout<Value>.size else { return nil }
  }

  /// The positions, among the mirror's children, of the properties whose bytes differ.
  func differingProperties<Value>(_ old: Value, _ new: Value) -> [Int] {
    // Safe: the bytes are only read, only during the call, and within the size that the layout was checked against.
    withUnsafeBytes(of: old) { old in
      withUnsafeBytes(of: new) { new in
        properties.indices.filter { position in
          !properties[position].allSatisfy { haveSameBytes(.init(rebasing: old[$0]), .init(rebasing: new[$0])) }
        }
      }
    }
  }

  private static func isSame(_ bytes: Range<Int>, of part: some Any, as others: Range<Int>, of whole: some Any) -> Bool
  {
    // Safe: likewise.
    withUnsafeBytes(of: part) { part in
      withUnsafeBytes(of: whole) { haveSameBytes(.init(rebasing: part[bytes]), .init(rebasing: $0[others])) }
    }
  }
}
