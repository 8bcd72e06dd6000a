import Foundation

/// A place that holds the bytes of saved state.
///
/// A ``Persistence`` makes one call at a time. `Store(with:persistence:)` calls ``read()`` on the main actor, and
/// ``Persistence/startAfresh()`` calls ``setAside()`` there. All other calls are made in the background.
public protocol StateStorage: Sendable {
  /// Its name in error messages: for a file, its path.
  var location: String { get }

  /// Returns the bytes, or `nil` if there are none. Bytes that exist but cannot be read are an error, never `nil`.
  func read() throws -> Data?

  /// Replaces the bytes, atomically, and returns once they are durable.
  func write(_ data: Data) throws

  /// Removes the bytes, if there are any. Those that were set aside stay.
  func remove() throws

  /// Moves the bytes to a place that is never overwritten, and returns its name, or `nil` if there are none.
  func setAside() throws -> String?
}
