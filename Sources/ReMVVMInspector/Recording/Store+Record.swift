import Foundation

/// The names under which actions are recorded and replayed, so that renaming a type breaks no recording.
///
///     let actions: ActionNames = ["sign-in": SignIn.self, "borrow": Borrow.self]
public typealias ActionNames = [String: any (StoreAction & Codable).Type]

extension Store {
  /// Records every action from now on, for `remvvm-inspect` to show and for a ``Recording`` to replay.
  ///
  ///     try store.record(to: url, actions: ["borrow": Borrow.self], redacting: ["password"]) { print($0) }
  ///
  /// Each action is in the file before observers are notified, so killing the process loses none. Memory does not
  /// grow with the number of actions. The state is read after each action that a reducer handles, but of an `Entities`
  /// only the rows that may have changed.
  ///
  /// - Parameters:
  ///   - file: It is replaced if it exists, and only its owner can read it.
  ///   - actions: The actions that can be replayed. The others are recorded for reading only.
  ///   - secrets: The names of properties, enum cases, dictionary keys and types whose values are never written, in
  ///     actions or in the state. Case is ignored.
  ///   - onError: Called once if a write fails or the file would pass 64 MB. Recording has then stopped, and the
  ///     file can be read up to that point.
  /// - Returns: A lifetime that you can end to stop recording. It ends with the store, so you need not keep it.
  /// - Throws: ``RecordingError`` if the file cannot be created or its first line cannot be written.
  @discardableResult public func record(
    to file: URL, actions: ActionNames = [:], redacting secrets: Set<String> = [],
    onError: @escaping @MainActor (RecordingError) -> Void
  ) throws(RecordingError) -> Lifetime {
    let redaction = Redaction(secrets)
    let recorder = try Recorder(file, actions: actions, redaction: redaction)
    let monitor = ActionMonitor(self, redaction: redaction)
    try recorder.begin(with: monitor.snapshot, of: monitor.isFirstSnapshotComplete ? state as? any Encodable : nil)

    let lifetime = lifetime.child()
    monitor.watch(self, in: lifetime) { entry, action, mayHoldSecret in
      do throws(RecordingError) {
        try recorder.add(entry, of: action, mayHoldSecret: mayHoldSecret)
      } catch {
        lifetime.end()
        onError(error)
      }
    }
    return lifetime
  }
}
