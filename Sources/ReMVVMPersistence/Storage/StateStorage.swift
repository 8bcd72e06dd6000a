import Foundation

/// A place that holds the bytes of saved state.
///
/// A ``Persistence`` makes one call at a time. ``Persistence/startAfresh()`` calls ``setAside()`` on the main actor, and all
/// other calls are made in the background. Each write follows a read, which shows whether someone else has written.
public protocol StateStorage: Sendable {
  /// Its name in error messages: for a file, its path.
  var location: String { get }

  /// Returns the bytes, or `nil` if there are none. Bytes that exist but cannot be read are an error, never `nil`.
  func read() throws -> Data?

  /// Replaces the bytes, atomically, and returns once they would survive the app being killed.
  func write(_ data: Data) throws

  /// Removes the bytes, if there are any. Those that were set aside stay.
  func remove() throws

  /// Moves the bytes to a place that is never overwritten, and returns its name, or `nil` if there are none.
  func setAside() throws -> String?

  /// Removes all that was set aside. By default it does nothing.
  func removeBackups() throws

  /// Runs `body`, which reads and then writes, while no other user of the same bytes does so.
  ///
  /// By default it only calls `body`, which is enough for a storage that has one user at a time.
  func withExclusiveAccess(_ body: () throws -> Void) throws
}

extension StateStorage {
  /// Does nothing.
  public func removeBackups() throws {}

  /// Calls `body`.
  public func withExclusiveAccess(_ body: () throws -> Void) throws { try body() }
}
