import Foundation

/// A state file with its slices cut out, so that a slice which nobody asks for is neither decoded nor encoded again.
///
/// Foundation cannot hand out the bytes of a value. So this follows strings and brackets, without recursion, and leaves
/// every other check to the decoder.
struct FileOutline {
  /// The file, in which each value of an object at the second level is replaced by its index in `values`.
  private(set) var json: Data = Data()
  private(set) var values: [Data] = []

  init(of data: Data) {
    var copied = data.startIndex
    // Safe: the pointer is only read, within its count, and only during the call.
    for range in data.withUnsafeBytes(Self.valueRanges) {
      json += data[copied..<data.startIndex + range.lowerBound] + Data("\(values.count)".utf8)
      copied = data.startIndex + range.upperBound
      values.append(Data(data[data.startIndex + range.lowerBound..<copied]))
    }
    json += data[copied...]
  }

  private static func valueRanges(in bytes: UnsafeRawBufferPointer) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var index = 0
    var depth = 0
    // The start of the value being passed, and the end of its last token.
    var start: Int?
    var end = 0
    while index < bytes.count {
      let byte = bytes[index]
      index += 1
      if depth == 2, byte == 0x2C || byte == 0x7D, let first = start.take(), first < end {  // , and }
        ranges.append(first..<end)
      }
      switch byte {
      case 0x20, 0x09, 0x0A, 0x0D: continue  // White space
      case 0x22:  // A string ends at the next " that no \ escapes.
        while index < bytes.count, bytes[index] != 0x22 { index += bytes[index] == 0x5C ? 2 : 1 }
        index = min(index + 1, bytes.count)
      case 0x5B, 0x7B: depth += 1  // [ and {
      case 0x5D, 0x7D: depth -= 1  // ] and }
      case 0x3A where depth == 2 && start == nil: start = index  // :
      default: break
      }
      end = index
    }
    return ranges
  }
}
