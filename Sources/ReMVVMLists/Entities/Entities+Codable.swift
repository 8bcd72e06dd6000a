extension Entities where Element: Encodable {
  /// Encodes the elements as a plain array.
  public func encode(to encoder: any Encoder) throws {
    try Array(self).encode(to: encoder)
  }
}

extension Entities where Element: Decodable {
  /// Decodes a plain array. A repeated id throws `DecodingError.dataCorrupted`, which names it.
  @inlinable public init(from decoder: any Decoder) throws {
    let elements = try [Element](from: decoder)
    self.init(elements)
    guard count < elements.count else { return }
    // Up to the first repeat every element has kept its position, and the repeat is found at an earlier one.
    for (position, element) in elements.enumerated() {
      guard let first = index(of: element.id), first != position else { continue }
      let reason = "The id \(String(reflecting: element.id)) is repeated, at positions \(first) and \(position)."
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
    }
  }
}
