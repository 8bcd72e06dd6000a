import Foundation

/// A JSON array that is built from its elements, and remembers where each of them is.
package struct JSONList: RandomAccessCollection, Sendable {
  /// An array takes small pieces much faster than `Data` does.
  package struct Builder {
    fileprivate var bytes: [UInt8] = Array("[".utf8)
    fileprivate var ends: [Int] = []

    package init() {}

    package var count: Int { ends.count }

    /// Safe: the bytes are copied at once.
    package mutating func append(_ element: UnsafeRawBufferPointer) {
      if !ends.isEmpty { bytes.append(UInt8(ascii: ",")) }
      bytes.append(contentsOf: element)
      ends.append(bytes.count)
    }
  }

  let json: Data
  /// The position of the comma or bracket after each element.
  private let ends: [Int]

  package init(_ builder: consuming Builder) {
    builder.bytes.append(UInt8(ascii: "]"))
    json = Data(builder.bytes)
    ends = builder.ends
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { ends.count }

  package subscript(index: Int) -> Data { Data(json[(index == 0 ? 0 : ends[index - 1]) + 1..<ends[index]]) }
}
