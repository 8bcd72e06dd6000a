import Testing

#if canImport(XCTest)
  internal import XCTest
#endif

/// Fails the test with a summary and a list of details, which is truncated if it is long.
func fail(_ summary: String, _ details: [String] = [], at location: CallSite) {
  let limit = 20
  let shown = details.prefix(limit) + (details.count > limit ? ["… and \(details.count - limit) more"] : [])
  let message = ([summary] + shown).joined(separator: "\n  ")
  // Without a current test this is XCTest, or a detached task of either framework. The one that is not running ignores it.
  Issue.record(Comment(rawValue: message), sourceLocation: SourceLocation(location))
  #if canImport(XCTest)
    if Test.current == nil { XCTFail(message, file: location.fileID, line: location.line) }
  #endif
}

/// Returns `value` or, if there is none, fails the test once and throws.
func require<Value>(_ value: Value?, _ problem: @autoclosure () -> String, at location: CallSite) throws -> Value {
  if let value { return value }
  guard Test.current == nil else {
    return try #require(value, Comment(rawValue: problem()), sourceLocation: SourceLocation(location))
  }
  fail(problem(), at: location)
  throw UnmetRequirement(description: problem())
}

private struct UnmetRequirement: Error, CustomStringConvertible {
  let description: String
}

extension SourceLocation {
  /// The test kit's call sites hold a `#filePath`, which is what both frameworks show a failure by.
  fileprivate init(_ site: CallSite) {
    let path = "\(site.fileID)"
    self.init(
      fileID: (["Tests"] + path.split(separator: "/")).suffix(2).joined(separator: "/"), filePath: path,
      line: Int(site.line), column: 1)
  }
}
