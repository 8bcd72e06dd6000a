import Foundation

/// A JSON array that is built from its elements, and remembers where each of them is.
package struct JSONList: RandomAccessCollection, Sendable {
  private(set) var json: Data = Data("[]".utf8)
  /// The position of the comma or bracket after each element.
  private var ends: [Int] = []

  package init() {}

  package var startIndex: Int { 0 }
  package var endIndex: Int { ends.count }

  package subscript(index: Int) -> Data { Data(json[(index == 0 ? 0 : ends[index - 1]) + 1..<ends[index]]) }

  package mutating func append(_ element: some Sequence<UInt8>) {
    if ends.isEmpty { json.removeLast() } else { json[json.count - 1] = UInt8(ascii: ",") }
    json.append(contentsOf: element)
    ends.append(json.count)
    json.append(UInt8(ascii: "]"))
  }
}
