import Foundation

/// In-memory storage, for tests and previews. It has no size limit.
///
/// Several persistences can use one at a time, to stand for an app and its extensions.
public final class MemoryStorage: StateStorage {
  private let contents: Locked<(data: Data?, backups: [Data])>
  private let access: NSLock = NSLock()

  /// Makes a storage that holds `data`, or nothing.
  public init(_ data: Data? = nil) {
    contents = Locked((data, []))
  }

  /// The word "memory".
  public var location: String { "memory" }

  /// The bytes that were set aside, the oldest first.
  public var setAsideData: [Data] { contents.value.backups }

  /// Returns the bytes, or `nil` if there are none.
  public func read() -> Data? {
    contents.value.data
  }

  /// Replaces the bytes.
  public func write(_ data: Data) {
    contents.update { $0.data = data }
  }

  /// Removes the bytes.
  public func remove() {
    contents.update { $0.data = nil }
  }

  /// Moves the bytes to the end of ``setAsideData``.
  public func setAside() -> String? {
    contents.update {
      guard let data = $0.data.take() else { return nil }
      $0.backups.append(data)
      return "setAsideData[\($0.backups.count - 1)]"
    }
  }

  /// Empties ``setAsideData``.
  public func removeBackups() {
    contents.update { $0.backups = [] }
  }

  /// Runs `body` while no other thread does so for this storage.
  public func withExclusiveAccess(_ body: () throws -> Void) rethrows {
    try access.withLock(body)
  }
}
