import Foundation

/// The table that turns links into destinations.
///
///     let links = Links()
///     links.add("shop://orders/:id") { match in
///       Destination(OrdersRoute(), pushing: [OrderRoute(id: try match.value("id", as: Int.self))])
///     }
///     try navigator.open(links.destination(for: url))
///
/// Text is read as a browser reads it. Surrounding spaces, line breaks, a trailing slash, the case of the scheme and
/// the host, a port and a fragment make no difference.
@MainActor public final class Links {
  private typealias Registration = (pattern: LinkPattern, make: @MainActor (LinkMatch) throws -> Destination)

  /// In the order in which they are tried.
  private var registrations: [Registration] = []

  /// Makes an empty table.
  public init() {}

  /// Registers the links that match `pattern`. A pattern that is not valid is reported as `Misuse`, and ignored.
  ///
  /// Where two patterns match, the host decides and then the first segment in which they differ: fixed text wins over a
  /// parameter, and that over the rest of the path. A pattern whose closure cannot read a path parameter as its type gives
  /// way to the next. Between patterns that differ only in their parameters' names, the one that reads more of them as
  /// something other than `String` wins, and then the later. So `make` may be called and its result not used.
  ///
  /// A later registration of the same pattern replaces an earlier one.
  ///
  /// - Parameters:
  ///   - pattern: A link without a query, in which `:id` stands for a segment or a part of one, a last `/*` for the rest
  ///     of the path, and `*.` before the host for any subdomain.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - make: Returns the link's destination, or throws to refuse the link.
  public func add(
    _ pattern: String, fileID: StaticString = #fileID, line: UInt = #line,
    _ make: @escaping @MainActor (LinkMatch) throws -> Destination
  ) {
    guard let pattern = LinkPattern(pattern, at: CallSite(fileID, line)) else { return }
    let replaced = registrations.firstIndex { $0.pattern.isSame(as: pattern) }.map { registrations.remove(at: $0) }
    defer { extendLifetime(replaced) }
    registrations.insert(
      (pattern, make), at: registrations.firstIndex { !$0.pattern.precedes(pattern) } ?? registrations.count)
  }

  /// Returns the destination of a link that a user has typed or pasted.
  ///
  /// - Throws: ``LinkError``, which says why there is none. A link of over 8 KB is refused without being parsed.
  public func destination(for text: String) throws(LinkError) -> Destination {
    let link = try ParsedLink(text)
    var best: (pattern: LinkPattern, typedReads: Int, destination: Destination)?
    var firstError: LinkError?
    for (pattern, make) in registrations where best?.pattern.precedes(pattern) != true {
      guard let match = pattern.match(link) else { continue }
      do {
        let destination = try make(match)
        if match.typedReadCount > best?.typedReads ?? -1 { best = (pattern, match.typedReadCount, destination) }
      } catch {
        let cause = (error as? any LocalizedError)?.errorDescription ?? "\(error)"
        let refusal = "The link \"\(text.excerpt)\" was refused: \(cause.excerpt)"
        let error = error as? LinkError ?? LinkError(reason: .refused, description: refusal)
        firstError = firstError ?? error
        // Any other error is this pattern's last word, unless another has been found that fits as well.
        guard error.parameter.map(pattern.hasParameter) == true || match.typedReadCount <= best?.typedReads ?? -1
        else { throw error }
      }
    }
    if let best { return best.destination }
    let problem = "The link \"\(text.excerpt)\" leads to nothing in this app."
    throw firstError ?? LinkError(reason: .unknown, description: problem)
  }

  /// Returns the destination of a URL that the system has delivered.
  ///
  /// - Throws: ``LinkError``, which says why there is none. A link of over 8 KB is refused without being parsed.
  public func destination(for url: URL) throws(LinkError) -> Destination {
    try destination(for: url.absoluteString)
  }
}
