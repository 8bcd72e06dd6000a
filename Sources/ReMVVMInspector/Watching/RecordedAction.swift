/// What is logged and recorded of one action.
package struct RecordedAction: Codable, Sendable {
  enum Phase: String, Codable {
    case began, reduced, dropped
  }

  /// The count of the lines in a recording, which shows when one is missing or repeated.
  var n: Int?
  /// The action's number in its process, or 0 for one that began before the store was being traced.
  let id: Int
  var cause: Int?
  var phase: Phase
  var type: String
  var source: String
  /// Microseconds from the start of the recording to the start of the action. 32 bits would hold only 35 minutes.
  let start: Int64
  var value: Snapshot?

  // The rest is known once the action has ended.

  /// Microseconds.
  var duration: Int64?
  /// The type that was dispatched, if middleware replaced the action.
  var replaces: String?
  var middleware: [String]?
  var reducers: [String]?
  var changes: [Change]?

  // The rest is for replay.

  var name: String?
  /// The action as JSON.
  var payload: String?
  /// Why an action with a name has no payload.
  var withheld: WithheldReason?
}

/// Why a value was not encoded.
enum WithheldReason: String, Codable, Error {
  case redacted, unencodable
}

extension RecordedAction {
  /// The action on one line. An enum's case does not name its type, so the type's name is prepended.
  var title: String {
    guard let text = value?.summary() else { return type }
    return text.hasPrefix(type) ? text : text.hasPrefix(".") ? type + text : "\(type)(\(text))"
  }
}

extension [Change] {
  /// One indented line for each of the first fifty.
  func lines(_ describe: (Change) -> String) -> [String] {
    let lines = prefix(50).map { "  \($0.pathText): \(describe($0))" }
    return count > lines.count ? lines + ["  and \(count - lines.count) more"] : lines
  }
}
