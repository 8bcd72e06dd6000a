import Foundation

/// A ``Mutation`` that the server has not confirmed, and how far it has got.
///
/// `@unchecked Sendable` is safe: its mutation is a private copy, which is decoded from JSON and never changed.
public struct PendingChange: Identifiable, Equatable, Codable, @unchecked Sendable {
  /// How far a change has got.
  public enum Status: Sendable {
    /// It waits for its turn, its delay, or a connection.
    case queued
    /// It is on its way.
    case sending
    /// The last attempt failed, and there will be another.
    case failed
    /// It has been taken back, and stays until a ``RetryChange`` or a ``DiscardChange``.
    case refused
    /// This version of the app cannot decode it, or the change that makes its row. It is kept for one that can, and
    /// neither shown nor sent.
    case unreadable
  }

  private enum CodingKeys: CodingKey {
    case id, name, arguments, rowID, key, attempts, refusal, isOvertaken, serverID
  }

  /// Unique in its storage.
  public let id: String
  /// The name that its type was given in ``Outbox/send(_:as:fileID:line:_:)``. A migration may change it.
  public var name: String
  /// The change itself, to cast to its type. It is `nil` if it is unreadable.
  public internal(set) var mutation: (any Mutation)?

  var arguments: Arguments
  /// The temporary id of the row that it makes. It is saved, for a version of the app that cannot decode the change.
  var rowID: Arguments?
  /// Given at the first attempt, and saved before it.
  var key: UUID?
  var attempts: Int = 0
  var refusal: String?
  /// True if a later change was sent while this one was unreadable. It is `nil` otherwise, and so not saved.
  var isOvertaken: Bool?
  /// Set once an insertion is confirmed under another id. It then stays only as a note of that, with the temporary id as
  /// its arguments.
  var serverID: Arguments?

  // These hold for one launch.
  var heldUntil: Duration = .zero
  var isSending: Bool = false
  var failure: String?

  init(id: String, name: String, arguments: Arguments) {
    self.id = id
    self.name = name
    self.arguments = arguments
  }

  /// Makes a change for a migration to add to a saved ``Synced/log``.
  public init(_ arguments: some Encodable, as name: String) throws {
    self.init(id: UUID().uuidString, name: name, arguments: try Arguments(arguments))
  }

  /// How far it has got.
  public var status: Status {
    if mutation == nil { return .unreadable }
    return refusal != nil ? .refused : isSending ? .sending : failure != nil ? .failed : .queued
  }

  /// Why it was refused, or why its last attempt failed, in words.
  public var reason: String? { refusal ?? failure }

  /// Whether the server is sure not to have it, so that a ``DiscardChange`` undoes it.
  public var isUnsent: Bool { key == nil }

  /// In a migration, turns the arguments of a change called `name` from an old type into the present one.
  public mutating func migrate<Old: Decodable>(_ name: String, _ upgrade: (Old) throws -> some Encodable) throws {
    if self.name == name { arguments = try Arguments(upgrade(Old(arguments))) }
  }

  /// Returns whether they are the same change, and have got equally far.
  public static func == (lhs: PendingChange, rhs: PendingChange) -> Bool {
    lhs.id == rhs.id && lhs.name == rhs.name && lhs.arguments == rhs.arguments && lhs.attempts == rhs.attempts
      && lhs.isOvertaken == rhs.isOvertaken && lhs.status == rhs.status && lhs.reason == rhs.reason
  }

  /// The id of the note whose arguments are a hash of the user whom the data belongs to.
  static let ownerID: String = "owner"

  /// Whether it is no change, but something else that the log remembers.
  var isNote: Bool { serverID != nil || id == Self.ownerID }

  /// Whether it is shown, and will be sent.
  var isLive: Bool { mutation != nil && refusal == nil }

  mutating func follow(_ temporaryID: Arguments, to serverID: Arguments) {
    guard !isNote, let new = arguments.replacing(temporaryID, with: serverID) else { return }
    arguments = new
    rowID = rowID.map { $0.replacing(temporaryID, with: serverID) ?? $0 }
    mutation = try? mutation.map { try type(of: $0).init(new) }
  }

  mutating func begin(key: UUID) {
    self.key = self.key ?? key
    attempts += 1
    isSending = true
  }

  mutating func fail(because reason: String) {
    isSending = false
    failure = reason
  }

  /// Call when the server is known not to have applied it.
  mutating func restart(refusal: String?) {
    self.refusal = refusal
    isOvertaken = nil
    key = nil
    attempts = 0
    isSending = false
    failure = nil
  }
}
