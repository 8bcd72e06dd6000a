/// A link in which some of the host and the path stand for any text.
struct LinkPattern {
  private let link: ParsedLink
  private let segments: [SegmentPattern]
  /// Whether the path ends in `/*`.
  private let takesRest: Bool
  /// For a host such as `*.example.com`, the text after the star.
  private let hostSuffix: String?

  @MainActor init?(_ text: String, at site: CallSite) {
    func report(_ problem: String, remedy: String) {
      Misuse.report("The link pattern \"\(text)\" \(problem), so it was left out.", remedy: remedy, at: site)
    }
    guard !text.contains(where: "?#".contains) else {
      report("has a query or a fragment", remedy: "Give the path alone, and read query parameters from the match.")
      return nil
    }
    guard let link = try? ParsedLink(text) else {
      report("is not a link", remedy: "Write it like \"shop://orders/:id\".")
      return nil
    }
    self.link = link
    takesRest = link.escapedSegments.last == "*"
    hostSuffix = link.host.hasPrefix("*.") && link.host.count > 2 ? String(link.host.dropFirst()) : nil
    let fixed = link.escapedSegments.dropLast(takesRest ? 1 : 0)
    segments = fixed.map(SegmentPattern.init)

    let names = segments.flatMap(\.names)
    if names.contains("") || Set(names).count < names.count {
      report("has a parameter without a name of its own", remedy: "Name each differently. A plain colon is %3A.")
    } else if segments.contains(where: \.hasAdjacentParameters) {
      report("has two parameters with nothing between them", remedy: "Separate them with fixed text.")
    } else if (fixed + [hostSuffix ?? link.host]).contains(where: { $0.contains("*") }) {
      report(
        "has a star that can never fit", remedy: "Use `/*` at the end, or `*.` before the host. A plain star is %2A.")
    } else if ([link.host] + fixed).contains(where: { $0.contains("%7B") || $0.contains("{") }) {
      report("has braces, which can never fit", remedy: "Write a parameter as `:name`.")
    } else {
      return
    }
    return nil
  }

  /// Whether it must be tried before `other`. The host decides, and then the first segment in which they differ.
  func precedes(_ other: LinkPattern) -> Bool { ranks.lexicographicallyPrecedes(other.ranks) }

  func isSame(as other: LinkPattern) -> Bool {
    (link.scheme, link.host, link.escapedSegments) == (other.link.scheme, other.link.host, other.link.escapedSegments)
  }

  func match(_ candidate: ParsedLink) -> LinkMatch? {
    let fitsHost =
      hostSuffix.map { candidate.host.hasSuffix($0) && candidate.host != $0 } ?? (candidate.host == link.host)
    let extra = candidate.segments.count - segments.count
    guard candidate.scheme == link.scheme, fitsHost, extra == 0 || (takesRest && extra > 0) else { return nil }

    var values: [String: String] = takesRest ? ["*": candidate.segments.suffix(extra).joined(separator: "/")] : [:]
    for (pattern, segment) in zip(segments, candidate.segments) {
      guard let found = pattern.match(segment) else { return nil }
      values.merge(found) { $1 }
    }
    return LinkMatch(
      subdomain: hostSuffix.map { String(candidate.host.dropLast($0.count)) }, link: candidate, pathValues: values)
  }

  /// Whether the failure to read `name` says that the path does not fit after all.
  func hasParameter(_ name: String) -> Bool {
    (name == "*" && takesRest) || segments.contains { $0.names.contains(name) }
  }

  private var ranks: [Int] { [hostSuffix.map { -$0.count } ?? .min] + segments.map(\.rank) + (takesRest ? [1] : []) }
}
