import Foundation

/// One segment of a pattern's path: fixed text, with any number of parameters in it, as in `@:user` or `:from-:to`.
struct SegmentPattern {
  private let prefix: String
  /// Each parameter, and the fixed text after it.
  private let parameters: [(name: String, suffix: String)]

  init(escaped text: String) {
    let pieces = text.split(separator: ":", omittingEmptySubsequences: false).map { $0.removingPercentEncoding ?? "" }
    prefix = pieces[0]
    parameters = pieces.dropFirst().map { piece in
      let name = piece.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
      return (String(name), String(piece.dropFirst(name.count)))
    }
  }

  var names: [String] { parameters.map(\.name) }

  /// Whether nothing says where one parameter ends and the next begins.
  var hasAdjacentParameters: Bool { parameters.dropLast().contains { $0.suffix.isEmpty } }

  /// Lower is tried first: fixed text, then parameters with the most fixed text around them.
  var rank: Int { parameters.isEmpty ? .min : -parameters.reduce(prefix.count) { $0 + $1.suffix.count } }

  /// A parameter is never empty, and ends at the first place that it can.
  func match(_ segment: String) -> [String: String]? {
    guard segment.hasPrefix(prefix) else { return nil }
    var rest = segment.dropFirst(prefix.count)
    var values = [String: String]()
    for (index, (name, suffix)) in parameters.enumerated() {
      let end: Substring.Index? =
        if index < parameters.count - 1 {
          rest.dropFirst().firstRange(of: suffix)?.lowerBound
        } else {
          rest.hasSuffix(suffix) ? rest.dropLast(suffix.count).endIndex : nil
        }
      guard let end, end > rest.startIndex else { return nil }
      values[name] = String(rest[..<end])
      rest = rest[end...].dropFirst(suffix.count)
    }
    return rest.isEmpty ? values : nil
  }
}
