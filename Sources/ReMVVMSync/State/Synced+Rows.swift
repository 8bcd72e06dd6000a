/// How a row stands with the server.
public enum RowStatus: Equatable, Sendable {
  /// It is as the server has it.
  case confirmed
  /// It shows a change that the server has yet to confirm.
  case pending
  /// A change to it was refused, and waits for a ``RetryChange`` or a ``DiscardChange``.
  case refused(PendingChange)
}

extension Synced {
  /// What the user would see had nothing been refused, for a list that keeps a failed message in its place.
  public var includingRefused: Value {
    var value = value
    if !refused.isEmpty { Misuse.ignoring { for mutation in refused { mutation.apply(to: &value) } } }
    return value
  }

  /// The id that the server has given to a row in place of `id`, or else `id`. The last 100 are remembered.
  public func currentID<ID: Codable>(for id: ID) -> ID {
    serverIDs.isEmpty ? id : (try? serverIDs[Arguments(id)].map { try ID($0) }) ?? id
  }

  /// Whether a row is pending, or has a change that was refused. It goes by what the changes do to the row.
  public func status<Row>(of id: Row.ID, in rows: KeyPath<Value, Entities<Row>>) -> RowStatus where Row.ID: Codable {
    let id = currentID(for: id)
    let row = value[keyPath: rows][id: id]
    if shown != nil, !StoredValues.areSame(row, base[keyPath: rows][id: id]) { return .pending }
    guard !refused.isEmpty else { return .confirmed }
    let culprit = entries.first { change in
      guard !change.isLive, let mutation = change.mutation as? any Mutation<Value> else { return false }
      var value = value
      Misuse.ignoring { mutation.apply(to: &value) }
      return !StoredValues.areSame(row, value[keyPath: rows][id: id])
    }
    return culprit.map(RowStatus.refused) ?? .confirmed
  }
}

extension CurrentValueProtocol {
  /// The row with `id`, or `nil` while there is none. It stays with the row when the server gives that another id.
  ///
  ///     let folder = store.select(\.mailbox).select(id: router.route.id, in: \.folders)
  public func select<Whole, Row: Equatable>(id: Row.ID, in rows: KeyPath<Whole, Entities<Row>>) -> CurrentValue<Row?>
  where Value == Synced<Whole>, Row.ID: Codable {
    var id = id
    return select { synced in
      if let row = synced.value[keyPath: rows][id: id] { return row }
      // Kept, since the note of it will not be.
      id = synced.currentID(for: id)
      return synced.value[keyPath: rows][id: id]
    }
  }
}
