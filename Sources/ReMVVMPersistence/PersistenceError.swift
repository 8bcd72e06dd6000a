import Foundation
import ReMVVMSupport

/// Why state could not be restored, saved or cleared.
public struct PersistenceError: LocalizedError, CustomStringConvertible {
  /// The kinds of failure.
  public enum Cause: Sendable {
    /// The storage failed, as when the disk is full or the folder is read-only.
    case storage
    /// The file is, or would be, over the size limit.
    case tooLarge
    /// The file holds no bytes.
    case empty
    /// The file is truncated, is not JSON, or has a value that cannot be decoded as its type.
    case damaged
    /// The file is JSON, but not saved state.
    case foreign
    /// A newer version of the app or of the library wrote the file.
    case newer
    /// A migration is missing or threw, or an update has left saved data unused.
    case migration
    /// A value could not be encoded, or could not have been read back.
    case encoding
    /// Navigation was restored only up to a route that is unknown, or can no longer be decoded.
    case unknownRoute
    /// A change or a call was dropped, because the account that it was meant for has ended.
    case cleared

    /// Whether the stored bytes are at fault, so that trying again, or with a later version of the app, will not help.
    package var isDamage: Bool { self == .empty || self == .damaged || self == .foreign }
  }

  /// The storage's ``StateStorage/location``: for a file, its path.
  public let location: String
  /// What kind of failure it is.
  public let cause: Cause
  /// The original error, such as a `POSIXError` or a `DecodingError`.
  public let underlyingError: (any Error)?
  /// One line that names the file and the cause.
  public let description: String

  /// The cause in words, whatever was being tried.
  let reason: String

  /// The same as ``description``.
  public var errorDescription: String? { description }

  /// Whether it is what reading a protected file gives while the device is locked.
  var isLockedDevice: Bool {
    (underlyingError as? POSIXError)?.code == .EPERM || (underlyingError as? CocoaError)?.code == .fileReadNoPermission
  }

  init(_ error: any Error, whileTryingTo verb: String, at location: String) {
    let failure = PersistenceFailure(error)
    self.location = failure.location ?? location
    cause = failure.cause
    reason = failure.description
    underlyingError = failure.underlyingError
    // Decoders quote the file, and its control characters must not reach a terminal.
    description = "Could not \(verb) \(self.location): \(failure)".escaping(where: \.isControl)
  }
}

/// The cause of a ``PersistenceError``, thrown by code that does not know the storage's location.
package struct PersistenceFailure: Error, CustomStringConvertible {
  package let cause: PersistenceError.Cause
  let underlyingError: (any Error)?
  package private(set) var description: String
  /// The file at fault, if that is not the storage itself.
  package var location: String?

  package init(
    _ cause: PersistenceError.Cause, _ problem: String? = nil, because error: (any Error)? = nil,
    inside owner: [String] = []
  ) {
    self.cause = cause
    underlyingError = error
    let text = [problem, error?.explanation(inside: owner)].compactMap { $0 }.joined(separator: ": ")
    description = text.hasSuffix(".") ? text : text + "."
  }

  /// Any error as a failure. One that does not name its cause came from the storage, or from decoding what it held.
  package init(_ error: any Error) {
    self = error as? Self ?? Self(error is DecodingError ? .damaged : .storage, because: error)
  }

  package static func newerFormat(_ found: Int, than known: Int) -> Self {
    Self(.newer, "it is in the newer format \(found), and this app reads format \(known)")
  }

  package static func newerSchema(_ found: Int, than known: Int) -> Self {
    Self(.newer, "a newer app wrote it, with schema version \(found), and this one has version \(known)")
  }

  static func migration(to version: Int, failedWith error: any Error) -> Self {
    Self(.migration, "the migration to version \(version) failed", because: error)
  }

  static var clearedElsewhere: Self {
    Self(.cleared, "another process has cleared it, so the changes that were made to the old data are dropped")
  }

  func rowsLeftOut(_ count: Int) -> Self {
    var failure = self
    failure.description += count == 1 ? " One row is left out." : " \(count) rows are left out."
    return failure
  }

  package func keptAt(_ backup: String?) -> Self {
    var failure = self
    if let backup { failure.description += " The old data is kept at \(backup)." }
    return failure
  }
}
