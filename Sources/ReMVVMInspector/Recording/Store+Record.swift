import Foundation

/// The names under which actions are recorded and replayed, so that renaming a type breaks no recording.
///
///     let actions: ActionNames = ["sign-in": SignIn.self, "borrow": Borrow.self]
public typealias ActionNames = [String: any (StoreAction & Codable).Type]

extension Store {
  /// Records every action from now on, for `remvvm-inspect` to show and for a ``Recording`` to replay.
  ///
  ///     try store.record(to: url, actions: ["borrow": Borrow.self]) { print($0) }
  ///
  /// Each action is in the file before observers are notified, so killing the process loses none. Memory does not
  /// grow with the number of actions. The state is read after each action that a reducer handles, but of an `Entities`
  /// only the rows that may have changed.
  ///
  /// - Parameters:
  ///   - file: Only its owner can read it. If it exists, as after a relaunch, it is kept: `app.jsonl` becomes
  ///     `app.previous.jsonl`, in place of any earlier one.
  ///   - actions: The actions that can be replayed. The others are recorded for reading only.
  ///   - names: More names to hide, as for `logActions(redacting:to:)`.
  ///   - onError: Called once if a write fails or the file would pass 64 MB. Recording has then stopped, and the
  ///     file can be read up to that point.
  /// - Returns: A lifetime that you can end to stop recording. It ends with the store, so you need not keep it.
  /// - Throws: ``RecordingError`` if the file cannot be created or its first line cannot be written.
  @discardableResult public func record(
    to file: URL, actions: ActionNames = [:], redacting names: Set<String> = [],
    onError: @escaping @MainActor (RecordingError) -> Void
  ) throws(RecordingError) -> Lifetime {
    let secrets = Secrets.of(self, adding: names)
    let recorder = try Recorder(file, actions: actions, secrets: secrets)
    let monitor = ActionMonitor(self, secrets: secrets)
    try recorder.begin(with: monitor.start, of: state)

    let lifetime = lifetime.child()
    @MainActor func stop(for error: RecordingError) {
      lifetime.end()
      onError(error)
    }
    monitor.watch(self, in: lifetime) { [weak self] in
      guard let self else { return }
      do throws(RecordingError) { try recorder.begin(with: monitor.start, of: state) } catch { stop(for: error) }
    } listener: { entry, action, mayHoldSecret in
      do throws(RecordingError) { try recorder.add(entry, of: action, mayHoldSecret: mayHoldSecret) } catch {
        stop(for: error)
      }
    }
    return lifetime
  }
}
