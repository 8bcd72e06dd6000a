import Foundation

/// Gives each account a storage of its own, for a ``Persistence`` to switch between.
///
///     let accounts = Accounts<AppState> { name in FileStorage(folder.appending(path: "\(name).json")) }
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
  ///   - first: The account to use until the first switch or logout. An app that had only one until now can give that
  ///     its old storage.
  ///   - parts: The parts of the state that belong to the device, such as whether it is online. A switch keeps these,
  ///     and nothing else.
  ///   - storage: Returns an account's storage. It is given the account's id as a safe file name: every byte other than
  ///     `a`–`z`, `0`–`9` and `-` is written as `_` and two hexadecimal digits.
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

/// Who is signed in. It is a slice of the persistence's own storage.
struct AccountList: Codable, Equatable, Sendable {
  static let sliceName: String = "remvvm.accounts"

  var current: String?
  /// In the order in which they signed in.
  var all: [String] = []

  func switching(to account: String?, loggingOut leaving: String? = nil) -> AccountList {
    var all = all.filter { $0 != leaving }
    if let account, !all.contains(account) { all.append(account) }
    return AccountList(current: account, all: all)
  }
}
