import Testing

/// Fails the test with a summary and a list of details, which is truncated if it is long.
func fail(_ summary: String, _ details: [String] = [], at location: SourceLocation) {
  let limit = 20
  let shown = details.prefix(limit) + (details.count > limit ? ["… and \(details.count - limit) more"] : [])
  Issue.record(Comment(rawValue: ([summary] + shown).joined(separator: "\n  ")), sourceLocation: location)
}
