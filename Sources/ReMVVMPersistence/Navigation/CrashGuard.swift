import Foundation

/// Counts the launches that have died just after restoring their screens, so that a bad screen cannot crash every launch.
///
/// Each process notes itself before it builds a saved screen, and the notes go once one has survived. They are in a
/// temporary file, since a write to the storage would hold up every launch. If that cannot be written, nothing is counted.
@MainActor final class CrashGuard {
  private static let process: String = UUID().uuidString
  private static let probation: Duration = .seconds(5)
  /// One may have been the system's doing.
  private static let limit: Int = 2

  private let file: URL
  private let lifetime: Lifetime
  private let hasMoreToRestore: @MainActor () -> Bool
  private var watch: Lifetime?

  /// `nil` in a test, and for a storage that no later process can read.
  init?(
    of slice: String, in storage: any StateStorage, clock: AppClock, hasMoreToRestore: @escaping @MainActor () -> Bool
  ) {
    guard clock === AppClock.system, !(storage is MemoryStorage) else { return nil }
    let name = [ProcessInfo.processInfo.processName, storage.location, slice].joined(separator: "\n").stableHash
    file = URL.temporaryDirectory.appending(path: "remvvm-restoring-\(name)")
    lifetime = Lifetime(clock: clock)
    self.hasMoreToRestore = hasMoreToRestore
  }

  var hasCrashedRepeatedly: Bool { Self.otherProcesses(in: file).count >= Self.limit }

  /// Call before saved screens are built.
  func begin() {
    watch?.end()
    Self.write(Self.otherProcesses(in: file) + [Self.process], to: file)
    watch = lifetime.child()
    watch?.onEnd { [file, hasMoreToRestore] in
      // The screens that crashed the others may be those of a tab that is yet to come.
      Self.write(hasMoreToRestore() ? Self.otherProcesses(in: file) : [], to: file)
    }
    watch?.scope.schedule(after: Self.probation, kind: .endless) { [weak self] in self?.didSurvive() }
  }

  func didSurvive() {
    watch.take()?.end()
  }

  private static func otherProcesses(in file: URL) -> [String] {
    (try? String(contentsOf: file, encoding: .utf8))?.components(separatedBy: "\n").filter { $0 != process } ?? []
  }

  private static func write(_ processes: [String], to file: URL) {
    guard !processes.isEmpty else { return (try? FileManager.default.removeItem(at: file)) ?? () }
    try? processes.joined(separator: "\n").write(to: file, atomically: true, encoding: .utf8)
  }
}
