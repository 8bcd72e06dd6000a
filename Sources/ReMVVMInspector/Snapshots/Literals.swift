import Foundation

/// The text of a value that is shown as one leaf, because its mirror is slow, empty, or differs between platforms.
func literal(for value: Any) -> String? {
  // Types are compared, not cast to: a cast is slower, and on Apple platforms would bridge.
  let type = type(of: value)
  if type == Int.self || type == Bool.self || type == Double.self { return "\(value)" }
  if type == String.self || type == Substring.self || type == Character.self { return "\(value)".quoted }
  if type == UUID.self || type == URL.self || type == Decimal.self || type == Duration.self {
    return "\(value)".escapingControls
  }
  if type == Date.self, let date = value as? Date {
    return date.timeIntervalSince1970.magnitude < 1e12
      ? date.formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
      : "Date(\(date.timeIntervalSince1970))"
  }
  if type == Data.self, let data = value as? Data {
    // FNV-1a, since `hashValue` differs between processes.
    let checksum = data.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    return "<\(data.count) bytes, checksum \(String(checksum, radix: 16))>"
  }
  if type is NSError.Type, let error = value as? NSError { return "<\(error.domain.escapingControls) \(error.code)>" }
  return nil
}
