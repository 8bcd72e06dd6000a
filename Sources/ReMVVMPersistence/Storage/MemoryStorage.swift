import Foundation

/// In-memory storage, for tests and previews. It has no size limit.
public final class MemoryStorage: StateStorage, @unchecked Sendable {
  /// Guards every mutable property, which is what makes the class `Sendable`.
  private let lock = NSLock()
  private var data: Data?
  private var backups: [Data] = []

  /// Makes a storage that holds `data`, or nothing.
  public init(_ data: Data? = nil) {
    self.data = data
  }

  /// The word "memory".
  public var location: String { "memory" }

  /// The bytes that were set aside, the oldest first.
  public var setAsideData: [Data] { lock.withLock { backups } }

  /// Returns the bytes, or `nil` if there are none.
  public func read() -> Data? {
    lock.withLock { data }
  }

  /// Replaces the bytes.
  public func write(_ data: Data) {
    lock.withLock { self.data = data }
  }

  /// Removes the bytes.
  public func remove() {
    lock.withLock { data = nil }
  }

  /// Moves the bytes to the end of ``setAsideData``.
  public func setAside() -> String? {
    lock.withLock {
      guard let data = data.take() else { return nil }
      backups.append(data)
      return "setAsideData[\(backups.count - 1)]"
    }
  }
}
