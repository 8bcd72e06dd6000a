import Foundation

/// The parts of a link that decide where it leads, with their escapes decoded.
struct ParsedLink {
  static let byteLimit = 8 * 1024

  /// The scheme and the host, in lower case.
  let origin: String
  let segments: [String]
  /// The first value that is not empty, for each name.
  let query: [String: String]

  init(_ text: String) throws(LinkError) {
    guard text.utf8.count <= Self.byteLimit else { throw .tooLong(bytes: text.utf8.count) }
    // Escape spaces and accents here. If `URLComponents` had to, it would also escape each existing `%` again.
    guard
      let escaped = text.trimmingCharacters(in: .whitespacesAndNewlines)
        .addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed.union(["%", "#"])),
      escaped.removingPercentEncoding != nil,
      let parts = URLComponents(string: escaped), let scheme = parts.scheme, !scheme.isEmpty
    else { throw .malformed(text) }

    origin = "\(scheme)://\(parts.host ?? "")".lowercased()
    // Split first, so that an escaped slash stays inside its segment.
    segments = parts.percentEncodedPath.split(separator: "/").compactMap(\.removingPercentEncoding)
    let items = (parts.queryItems ?? []).map { ($0.name, $0.value ?? "") }.filter { !$1.isEmpty }
    query = Dictionary(items) { first, _ in first }
  }
}
