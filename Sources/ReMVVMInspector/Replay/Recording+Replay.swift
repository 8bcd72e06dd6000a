import Foundation
import ReMVVMSupport

extension Recording {
  /// Runs the recorded actions through `reducer` alone, and checks the state after each against the recorded one.
  ///
  ///     try Recording(contentsOf: url).replay(with: appReducer, actions: ["borrow": Borrow.self])
  ///
  /// No middleware, observer or async work runs. Redacted values are not compared. An action that cannot be rebuilt is
  /// skipped if it changed nothing, and stops the replay if it did.
  ///
  /// - Parameters:
  ///   - reducer: The reducers to try.
  ///   - actions: The types to decode, under the names that they were recorded with.
  ///   - start: The state when recording began. Leave it out if that was `Codable` and had nothing redacted.
  ///   - standIns: Actions to use for those that had no name, or had something redacted. Each replaces every recorded
  ///     action of its type that has the same values, apart from redacted ones.
  ///   - step: How many actions to replay, from 0 to ``count``. By default, all of them.
  /// - Returns: The state after the last of those actions.
  /// - Throws: ``RecordingError``, which names the first action whose state differs, or that cannot be rebuilt.
  @MainActor @discardableResult public func replay<State>(
    with reducer: AnyReducer<State>, actions: ActionNames, from start: State? = nil,
    standIns: [any StoreAction] = [], through step: Int? = nil
  ) throws(RecordingError) -> State {
    let last = step ?? count
    guard (0...count).contains(last) else {
      throw RecordingError(file, "It has steps 0 to \(count), so no step \(last).")
    }
    let standIns = standIns.map { (action: $0, type: "\(type(of: $0))", value: snapshot(of: $0)) }
    var state: State
    if let start { state = start } else { state = try decodedStart() }
    let expected = EditableSnapshot(header.state)
    try check(state, against: header.state, step: 0)

    for (step, entry) in zip(1..., entries.prefix(last)) where entry.phase == .reduced {
      let standIn = standIns.first {
        entry.payload == nil && entry.type == $0.type
          && entry.value?.changes(to: $0.value, forReplay: true).isEmpty == true
      }?.action
      guard let action = standIn == nil ? try action(at: step, among: actions) : standIn else { continue }
      reducer.reduce(into: &state, with: action)
      // `init(contentsOf:)` has validated every change.
      for change in entry.changes ?? [] { _ = expected.apply(change) }
      try check(state, against: expected.snapshot, step: step)
    }
    return state
  }

  @MainActor private func decodedStart<State>() throws(RecordingError) -> State {
    let remedy = "Pass the state that recording began with as `from`."
    guard let payload = header.payload, let type = State.self as? any Decodable.Type else {
      throw RecordingError(file, step: 0, "The first state is not Codable, or part of it was left out. \(remedy)")
    }
    do {
      // The cast is safe because `type` is `State`.
      return try JSONCoders.recording.decoder().decode(type, from: Data(payload.utf8)) as! State
    } catch {
      throw RecordingError(file, step: 0, "The first state does not decode: \(error.decodingProblem). \(remedy)")
    }
  }

  /// The action at `step`, or `nil` if it cannot be rebuilt and changed nothing.
  @MainActor private func action(at step: Int, among actions: ActionNames) throws(RecordingError) -> (any StoreAction)?
  {
    let entry = entries[step - 1]
    let problem: String
    if let name = entry.name, let payload = entry.payload {
      if let type = actions[name] {
        do {
          return try JSONCoders.recording.decoder().decode(type, from: Data(payload.utf8))
        } catch {
          throw RecordingError(
            file, step: step, "\(heading(step)) does not decode as \(type): \(error.decodingProblem).")
        }
      }
      problem = "`actions` has no \"\(name)\". Add it there"
    } else {
      problem =
        switch entry.withheld {
        case .redacted: "part of it was redacted. Pass one like it in `standIns`"
        case .unencodable: "encoding it failed. Pass one like it in `standIns`"
        case nil where entry.value == nil: "it was not recorded. Start recording before anything is dispatched"
        case nil: "it was recorded without a name. Name it when recording, or pass one like it in `standIns`"
        }
    }
    guard entry.changes?.isEmpty == false else { return nil }
    throw RecordingError(file, step: step, "\(heading(step)) changed the state but cannot be replayed: \(problem).")
  }

  @MainActor private func check(_ state: Any, against expected: Snapshot, step: Int) throws(RecordingError) {
    let changes = expected.changes(to: snapshot(of: state), forReplay: true)
    guard !changes.isEmpty else { return }
    var details = changes.lines {
      "recorded \($0.old?.summary() ?? "nothing"), replayed \($0.new?.summary() ?? "nothing")"
    }
    if ([header.state] + entries.prefix(step).compactMap(\.value)).contains(where: \.containsRedacted) {
      let names = header.redacted.isEmpty ? "" : ": " + header.redacted.joined(separator: ", ")
      details.append("The cause may lie in what was redacted\(names).")
    }
    let problem = step == 0 ? "The first state is not the recorded one." : "\(heading(step)) leads to another state."
    throw RecordingError(file, step: step, problem, details: details)
  }

  private func heading(_ step: Int) -> String {
    "Step \(step), \(entries[step - 1].title) from \(entries[step - 1].source),"
  }

  @MainActor private func snapshot(of value: Any) -> Snapshot {
    var reflector = Reflector(redaction: Redaction(names: Set(header.redacted), usualNames: header.usualNames ?? []))
    return reflector.snapshot(of: value)
  }
}
