/// What a server has confirmed, with the pending changes on top. It is plain state.
///
///     struct MailState { var mailbox = Synced(Mailbox()) }
///
///     state.mailbox.messages                        // What the user sees. It is read-only.
///     state.mailbox.confirmed.messages.upsert(new)  // What the server says goes in underneath.
///
/// Save ``confirmed``, whole or in parts, and ``log``. An ``Outbox`` adds the changes and sends them.
@dynamicMemberLookup public struct Synced<Value> {
  // Invariants, which `replay` restores from `base` and `entries`:
  //
  // - `shown` is `base` with the live entries applied in order, or `nil` if there are none.
  // - `refused`, `missingRowIDs` and `serverIDs` are what the entries say.

  /// What another user starts with.
  let initial: Value
  var base: Value
  var entries: Entities<PendingChange> = Entities()
  var shown: Value?
  var refused: [any Mutation<Value>] = []
  /// The temporary ids of the rows whose changes are refused or unreadable.
  var missingRowIDs: [Arguments] = []
  var serverIDs: [Arguments: Arguments] = [:]

  /// How many changes have been added. Ids are made from it, so an action that is reduced again gets the same.
  var addCount: Int = 0
  /// How often `confirmed` has been written to from outside, even with no effect.
  var writeCount: Int = 0
  /// Whether the server may have something other than `base`, for all that its replies said.
  var isInDoubt: Bool = false {
    didSet { if isInDoubt { doubtCount += 1 } }
  }
  var doubtCount: Int = 0

  /// Whether the outbox is fetching the server's data.
  public internal(set) var isRefreshing: Bool = false

  /// Starts with `confirmed`. Changes are given only for a preview, or for the state that a test expects.
  public init(_ confirmed: Value, pending: [any Mutation<Value>] = [], refused: [any Mutation<Value>] = []) {
    initial = confirmed
    base = confirmed
    for (number, mutation) in (pending + refused).enumerated() {
      var change = PendingChange(
        id: "\(number)", name: "", arguments: (try? Arguments(mutation)) ?? Arguments())
      change.mutation = mutation
      change.refusal = number < pending.count ? nil : ""
      entries.append(change)
    }
    replay()
  }

  /// What the user sees.
  public var value: Value { shown ?? base }

  /// A part of what the user sees.
  public subscript<Part>(dynamicMember keyPath: KeyPath<Value, Part>) -> Part { value[keyPath: keyPath] }

  /// The data as the server is known to have it. After each write, the pending changes are applied again.
  public var confirmed: Value {
    get { base }
    _modify {
      defer {
        writeCount += 1
        replay()
      }
      yield &base
    }
  }

  /// The changes that the server has not confirmed, the refused ones included, the oldest first.
  public var changes: [PendingChange] { entries.filter { !$0.isNote } }

  /// What to save beside ``confirmed``: the changes, and notes of their owner and of the ids that the server has replaced.
  public var log: Entities<PendingChange> {
    get { entries }
    set {
      entries = newValue
      replay()
    }
  }

  /// The change to send next.
  var next: PendingChange? { shown == nil ? nil : entries.first(where: \.isLive) }

  mutating func replay() {
    shown = nil
    refused = []
    missingRowIDs = []
    serverIDs = [:]
    guard !entries.isEmpty else { return }
    // A change that was sound when it was made may meet anything now, such as the server's echo of its own row.
    Misuse.ignoring {
      for change in entries {
        if let serverID = change.serverID { serverIDs[change.arguments] = serverID }
        if let rowID = change.rowID, !change.isLive { missingRowIDs.append(rowID) }
        guard let mutation = change.mutation as? any Mutation<Value> else { continue }
        if change.isLive { show(mutation) } else { refused.append(mutation) }
      }
    }
  }

  mutating func show(_ mutation: some Mutation<Value>) {
    var value = shown.take() ?? base
    mutation.apply(to: &value)
    shown = value
  }
}

// `@unchecked` is safe for `refused` as it is for `PendingChange`, whose mutations those are.
extension Synced: @unchecked Sendable where Value: Sendable {}

extension Synced: Equatable where Value: Equatable {
  /// Returns whether they have the same data and the same changes, however far those have got.
  public static func == (lhs: Synced, rhs: Synced) -> Bool {
    lhs.base == rhs.base
      && lhs.entries.lazy.filter { $0.mutation != nil }.elementsEqual(rhs.entries.lazy.filter { $0.mutation != nil }) {
        $0.arguments == $1.arguments && $0.isLive == $1.isLive
      }
  }
}

extension Synced: StoredContainer {
  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    guard let other = other as? Synced else { return false }
    return isRefreshing == other.isRefreshing && values.compare(entries, other.entries)
      && values.compare(base, other.base)
  }
}

extension Synced: CustomReflectable {
  /// What tests compare, and the inspector records: the data and the mutations, with no ids, keys or JSON.
  public var customMirror: Mirror {
    let pending = entries.filter(\.isLive).compactMap(\.mutation)
    return Mirror(
      self, children: ["value": value, "confirmed": base, "pending": pending, "refused": refused], displayStyle: .struct
    )
  }
}
