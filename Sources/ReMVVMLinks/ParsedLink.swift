import Foundation

/// The parts of a link. Those that a pattern may ignore are left as they were written, so they cannot spoil it.
struct ParsedLink {
  static let byteLimit: Int = 8 * 1024

  let text: String
  /// In lower case.
  let scheme: String
  /// In lower case.
  let host: String
  /// With their escapes. Split first, an escaped slash stays inside its segment.
  let escapedSegments: [String]
  let segments: [String]
  let escapedQuery: String?
  let escapedFragment: String?
  let url: URL

  init(_ text: String) throws(LinkError) {
    guard text.utf8.count <= Self.byteLimit else {
      throw LinkError(
        reason: .tooLong, description: "The link has \(text.utf8.count) bytes, and the limit is \(Self.byteLimit).")
    }
    // Escape spaces and accents here. If `URLComponents` had to, it would also escape each existing `%` again.
    let escaped =
      text.trimmingCharacters(in: .whitespacesAndNewlines)
      .addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed.union(["%", "#"])) ?? ""
    let (beforeFragment, fragment) = escaped.cut(at: "#")
    let (address, query) = beforeFragment.cut(at: "?")
    let withoutUser = address.replacingOccurrences(of: "^([^/]*//)[^/]*@", with: "$1", options: .regularExpression)
    guard withoutUser.removingPercentEncoding != nil, let parts = URLComponents(string: withoutUser),
      let scheme = parts.scheme, !scheme.isEmpty, let plainURL = parts.url
    else { throw .malformed(text) }

    self.text = text
    self.scheme = scheme.lowercased()
    host = parts.host?.lowercased() ?? ""
    escapedSegments = parts.percentEncodedPath.split(separator: "/").map(String.init)
    segments = escapedSegments.compactMap(\.removingPercentEncoding)
    escapedQuery = query
    escapedFragment = fragment
    let whole = beforeFragment + (fragment.map { "#" + $0.replacingOccurrences(of: "#", with: "%23") } ?? "")
    let valid = whole.replacingOccurrences(of: "%(?![0-9A-Fa-f]{2})", with: "%25", options: .regularExpression)
    url = URL(string: valid) ?? plainURL
  }

  /// The first value of a query parameter that is not empty. Only a parameter that is read has to be well formed.
  func queryValue(_ name: String, plusIsSpace: Bool) throws(LinkError) -> String? {
    let query = plusIsSpace ? escapedQuery?.replacingOccurrences(of: "+", with: "%20") : escapedQuery
    for item in query?.split(separator: "&") ?? [] {
      let (key, value) = String(item).cut(at: "=")
      guard key.removingPercentEncoding == name, let value, !value.isEmpty else { continue }
      guard let decoded = value.removingPercentEncoding else { throw .malformed(text) }
      return decoded
    }
    return nil
  }
}

extension String {
  /// The text before the first `separator`, and that after it if there is one.
  fileprivate func cut(at separator: Character) -> (String, String?) {
    guard let index = firstIndex(of: separator) else { return (self, nil) }
    return (String(self[..<index]), String(self[index...].dropFirst()))
  }
}
