/// A link in which some path segments are parameters.
struct LinkPattern {
  private let link: ParsedLink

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
    let names = link.segments.compactMap(\.parameterName)
    guard !names.contains(""), Set(names).count == names.count else {
      report("has a parameter without a name of its own", remedy: "Give each parameter a different name.")
      return nil
    }
    self.link = link
  }

  /// Whether it must be tried before `other`, because fixed text wins over a parameter in the same segment.
  func precedes(_ other: LinkPattern) -> Bool {
    parameterFlags.lexicographicallyPrecedes(other.parameterFlags)
  }

  func match(_ candidate: ParsedLink) -> LinkMatch? {
    guard candidate.origin == link.origin, candidate.segments.count == link.segments.count else { return nil }
    var values = candidate.query
    for (expected, found) in zip(link.segments, candidate.segments) {
      if let name = expected.parameterName {
        values[name] = found
      } else if expected != found {
        return nil
      }
    }
    return LinkMatch(values: values)
  }

  /// For each segment, 0 if it is fixed text and 1 if it is a parameter.
  private var parameterFlags: [Int] { link.segments.map { $0.parameterName == nil ? 0 : 1 } }
}

extension String {
  fileprivate var parameterName: String? { hasPrefix(":") ? String(dropFirst()) : nil }
}
