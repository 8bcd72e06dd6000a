import Foundation

/// The table that turns links into destinations.
///
///     let links = Links()
///     links.add("shop://orders/:id") { match in
///       Destination(OrdersRoute(), pushing: [OrderRoute(id: try match.value("id", as: Int.self))])
///     }
///     try navigator.open(links.destination(for: url))
///
/// Surrounding spaces, a trailing slash, the case of the scheme and the host, a port and a fragment make no difference.
@MainActor public final class Links {
  private typealias Registration = (pattern: LinkPattern, make: @MainActor (LinkMatch) throws -> Destination)

  /// In the order in which they are tried.
  private var registrations: [Registration] = []

  /// Makes an empty table.
  public init() {}

  /// Registers the links that match `pattern`. A pattern that is not valid is reported as `Misuse`, and ignored.
  ///
  /// Where two patterns match, the first segment in which they differ decides: fixed text wins over a parameter. A
  /// later registration of the same pattern replaces an earlier one.
  ///
  /// - Parameters:
  ///   - pattern: A link without a query, in which a path segment such as `:id` stands for any one segment.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - make: Returns the link's destination, or throws to refuse the link.
  public func add(
    _ pattern: String, fileID: StaticString = #fileID, line: UInt = #line,
    _ make: @escaping @MainActor (LinkMatch) throws -> Destination
  ) {
    guard let pattern = LinkPattern(pattern, at: CallSite(fileID, line)) else { return }
    registrations.insert(
      (pattern, make), at: registrations.firstIndex { !$0.pattern.precedes(pattern) } ?? registrations.count)
  }

  /// Returns the destination of a link that a user has typed or pasted.
  ///
  /// - Throws: ``LinkError``, which says why there is none. A link of over 8 KB is refused without being parsed.
  public func destination(for text: String) throws(LinkError) -> Destination {
    let link = try ParsedLink(text)
    for (pattern, make) in registrations {
      guard let match = pattern.match(link) else { continue }
      do {
        return try make(match)
      } catch {
        throw error as? LinkError ?? .refused(text, by: error)
      }
    }
    throw .unknown(text)
  }

  /// Returns the destination of a URL that the system has delivered.
  ///
  /// - Throws: ``LinkError``, which says why there is none. A link of over 8 KB is refused without being parsed.
  public func destination(for url: URL) throws(LinkError) -> Destination {
    try destination(for: url.absoluteString)
  }
}
