import Foundation

extension Error {
  /// The error in words, to follow a colon in a message. It can quote the data that failed to decode.
  ///
  /// - Parameter owner: The keys under which the value that was decoded by itself lies.
  package func explanation(inside owner: [String] = []) -> String {
    func dotted(_ keys: [any CodingKey]) -> String {
      (owner + keys.map { $0.intValue.map(String.init) ?? $0.stringValue }).joined(separator: ".")
    }
    return switch self as any Error {
    case DecodingError.keyNotFound(let key, let context):
      "\(dotted(context.codingPath + [key])) is missing"
    case DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context),
      DecodingError.dataCorrupted(let context):
      [
        owner.isEmpty && context.codingPath.isEmpty ? nil : "at \(dotted(context.codingPath)):",
        context.debugDescription,
        context.underlyingError.flatMap { ($0 as NSError).userInfo[NSDebugDescriptionErrorKey] as? String },
      ].compactMap { $0 }.joined(separator: " ")
    case let error as POSIXError:
      String(cString: strerror(error.code.rawValue))
    case is CocoaError, is any LocalizedError:
      localizedDescription
    default:
      "\(self)"
    }
  }

  /// Where JSON failed to decode. Unlike `explanation`, it quotes a decoding error's keys and never its values.
  package var decodingProblem: String {
    switch self as? DecodingError {
    case .keyNotFound(let key, _): "\"\(key.stringValue)\" is missing"
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      context.codingPath.isEmpty
        ? "it is not the JSON that was expected"
        : "\"\(context.codingPath.map(\.stringValue).joined(separator: "."))\" has a value that does not fit"
    default: "\(self)"
    }
  }
}
