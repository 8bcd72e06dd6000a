import Foundation

/// The parts of a link, as a browser finds them. Those that a pattern may ignore cannot spoil it.
///
/// Foundation follows RFC 3986, so the text is first brought into the form in which that and the WHATWG URL standard agree.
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
  let fragment: String?
  let url: URL

  init(_ text: String) throws(LinkError) {
    guard text.utf8.count <= Self.byteLimit else {
      throw LinkError(
        reason: .tooLong, description: "The link has \(text.utf8.count) bytes, and the limit is \(Self.byteLimit).")
    }
    let (beforeFragment, fragment) = text.withoutLineBreaks.cut(at: "#")
    let (address, query) = beforeFragment.cut(at: "?")
    guard var parts = URLComponents(address: address), let scheme = parts.scheme?.lowercased(), !scheme.isEmpty,
      parts.percentEncodedPath.removingPercentEncoding != nil, let host = parts.normalizedHost
    else { throw .malformed(text) }
    parts.percentEncodedPath = parts.percentEncodedPath.withoutDotSegments
    parts.percentEncodedQuery = query?.escaped.withStrayPercentsEscaped
    parts.percentEncodedFragment = fragment?.escaped.withStrayPercentsEscaped
    guard let url = parts.url else { throw .malformed(text) }

    self.text = text
    self.scheme = scheme
    self.host = host
    self.url = url
    escapedSegments = parts.percentEncodedPath.split(separator: "/").map(String.init)
    segments = escapedSegments.compactMap(\.removingPercentEncoding)
    escapedQuery = query?.escaped
    self.fragment = parts.percentEncodedFragment?.removingPercentEncoding ?? fragment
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
