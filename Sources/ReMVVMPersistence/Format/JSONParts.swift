import Foundation

/// Takes JSON apart and puts it together, without decoding the parts. So a value that nobody edits keeps its very bytes.
///
/// Foundation cannot hand out the bytes of a value. So this follows strings and brackets, without recursion, and leaves
/// every other check to the decoder.
enum JSONParts {
  /// `nil` unless `json` is an object.
  static func members(of json: Data) -> [String: Data]? {
    guard firstByte(of: json) == UInt8(ascii: "{") else { return nil }
    let (outline, values) = outline(of: json, depth: 1)
    let indices = try? JSON.decode([String: Int].self, from: outline)
    return indices?.compactMapValues { values.indices.contains($0) ? values[$0] : nil }
  }

  /// `nil` unless `json` is an array.
  static func elements(of json: Data) -> [Data]? {
    guard firstByte(of: json) == UInt8(ascii: "[") else { return nil }
    return valueRanges(in: json, depth: 1).map { Data(json[$0]) }
  }

  static func object(_ members: [String: Data]) throws -> Data {
    let lines = try members.sorted { $0.key < $1.key }.map { try JSON.encode($0.key) + Data(":".utf8) + $0.value }
    return Data("{".utf8) + Data(lines.joined(separator: ",".utf8)) + Data("}".utf8)
  }

  static func array(_ elements: some Sequence<Data>) -> Data {
    var list = JSONList.Builder()
    for element in elements { element.withUnsafeBytes { list.append($0) } }
    return list.finish().json
  }

  /// Cuts out the values that lie inside `depth` brackets, and puts the index of each in its place.
  static func outline(of json: Data, depth: Int) -> (outline: Data, values: [Data]) {
    var outline = Data()
    var values: [Data] = []
    var copied = json.startIndex
    for range in valueRanges(in: json, depth: depth) {
      outline += json[copied..<range.lowerBound] + Data("\(values.count)".utf8)
      values.append(Data(json[range]))
      copied = range.upperBound
    }
    return (outline + json[copied...], values)
  }

  private static func firstByte(of json: Data) -> UInt8? { json.first { $0 > 0x20 } }

  private static func valueRanges(in json: Data, depth wanted: Int) -> [Range<Int>] {
    // Safe: the pointer is only read, within its count, and only during the call.
    json.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
      var ranges: [Range<Int>] = []
      var index = 0
      var depth = 0
      var isInArray = false
      // Whether the next token begins a value; the start of the value being passed; and the end of its last token.
      var isBeforeValue = false
      var start: Int?
      var end = 0
      while index < bytes.count {
        let byte = bytes[index]
        index += 1
        if byte <= 0x20 { continue }  // White space
        if depth == wanted, byte == 0x2C || byte == 0x7D || byte == 0x5D {  // , } and ]
          if let first = start.take() { ranges.append(json.startIndex + first..<json.startIndex + end) }
          isBeforeValue = byte == 0x2C && isInArray
        } else if exchange(&isBeforeValue, with: false) {
          start = index - 1
        }
        switch byte {
        case 0x22:  // A string ends at the next " that no \ escapes.
          while index < bytes.count, bytes[index] != 0x22 { index += bytes[index] == 0x5C ? 2 : 1 }
          index = min(index + 1, bytes.count)
        case 0x5B, 0x7B:  // [ and {
          depth += 1
          guard depth == wanted else { break }
          isInArray = byte == 0x5B
          isBeforeValue = isInArray
        case 0x5D, 0x7D: depth -= 1
        case 0x3A where depth == wanted && start == nil: isBeforeValue = true  // :
        default: break
        }
        end = index
      }
      return ranges
    }
  }
}
