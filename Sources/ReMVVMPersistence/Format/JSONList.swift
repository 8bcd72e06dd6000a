import Foundation

/// A JSON array that is built from its elements, and remembers where each of them is.
package struct JSONList: RandomAccessCollection, Sendable {
  /// An array takes small pieces much faster than `Data` does.
  package struct Builder {
    private var bytes: [UInt8] = Array("[".utf8)
    private var ends: [Int] = []

    package init() {}

    package var count: Int { ends.count }

    /// Safe: the bytes are copied at once.
    package mutating func append(_ element: UnsafeRawBufferPointer) {
      if !ends.isEmpty { bytes.append(UInt8(ascii: ",")) }
      bytes.append(contentsOf: element)
      ends.append(bytes.count)
    }

    /// Returns the list, and keeps its own memory for the next.
    package mutating func finish() -> JSONList {
      bytes.append(UInt8(ascii: "]"))
      defer { bytes.removeSubrange(1...) }
      return JSONList(json: Data(bytes), ends: exchange(&ends, with: []))
    }
  }

  static let empty: JSONList = JSONList(json: Data("[]".utf8), ends: [])

  let json: Data
  /// The position of the comma or bracket after each element.
  fileprivate let ends: [Int]

  package var startIndex: Int { 0 }
  package var endIndex: Int { ends.count }

  package subscript(index: Int) -> Data { Data(json[(index == 0 ? 0 : ends[index - 1]) + 1..<ends[index]]) }
}
