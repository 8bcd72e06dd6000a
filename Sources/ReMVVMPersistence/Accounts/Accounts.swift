import Foundation

/// Gives each account a storage of its own, for a ``Persistence`` to switch between.
///
///     let accounts = Accounts<AppState> { FileStorage(URL.applicationSupportDirectory.appending(path: "account-\($0).json")) }
///
/// The persistence's own storage remembers who is signed in, and holds the state while nobody is.
@MainActor public struct Accounts<State> {
  let first: String?
  /// Copies the parts that accounts share from one state to another.
  let share: @MainActor (State, inout State) -> Void
  private let storage: @MainActor (String) -> any StateStorage

  /// Says where each account's state is kept.
  ///
  /// - Parameters:
  ///   - first: The account to use until the first switch or logout. An app that had one storage until now returns it
  ///     for this account, and gives the persistence a new one.
  ///   - parts: The parts of the state that belong to the device, such as whether it is online. A switch or a logout
  ///     keeps these, and nothing else.
  ///   - storage: Returns an account's storage, the same each time. It is given the account's id as a safe file name:
  ///     every byte other than `a`–`z`, `0`–`9` and `-` is written as `_` and two hexadecimal digits.
  public init<each Part>(
    startingWith first: String? = nil, sharing parts: repeat WritableKeyPath<State, each Part>,
    storage: @escaping @MainActor (_ name: String) -> any StateStorage
  ) {
    var copies: [@MainActor (State, inout State) -> Void] = []
    for part in repeat each parts { copies.append(Self.copying(part)) }
    self.first = first
    share = { [copies] source, state in for copy in copies { copy(source, &state) } }
    self.storage = storage
  }

  private static func copying<Part>(_ part: WritableKeyPath<State, Part>) -> @MainActor (State, inout State) -> Void {
    { $1[keyPath: part] = $0[keyPath: part] }
  }

  /// Capitals are escaped too, since a Mac takes two names that differ in case for one file.
  func storage(of account: String) -> any StateStorage {
    let plain = Set("abcdefghijklmnopqrstuvwxyz0123456789-".utf8)
    let bytes = account.precomposedStringWithCanonicalMapping.utf8
    return storage(bytes.map { plain.contains($0) ? String(UnicodeScalar($0)) : String(format: "_%02x", $0) }.joined())
  }
}
