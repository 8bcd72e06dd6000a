extension CurrentValueProtocol {
  /// Each row, combined with the row of another collection that it refers to.
  ///
  ///     let rows = messages.joinRows(contacts, on: \.senderID) { message, sender in
  ///       MessageRow(message, senderName: sender?.name ?? "Unknown")
  ///     }
  ///
  /// No row is dropped: `combine` is given `nil` while the other collection has no such row, or the row refers to none.
  /// It is called again for a row that has changed, and for those that refer to a row that has. A change to both
  /// collections makes one update.
  ///
  /// As with `mapRows`, a result must have its row's id. One that does not is reported as ``Misuse``, and left out.
  @inlinable
  public func joinRows<Element: Equatable, Other: Equatable, Row: Equatable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: @escaping @MainActor (Element) -> Other.ID?,
    fileID: StaticString = #fileID, line: UInt = #line, _ combine: @escaping @MainActor (Element, Other?) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Element>, Row.ID == Element.ID {
    var live = LiveRows(RowJoin(site: CallSite(fileID, line), reference: reference, combine: combine))
    return select(withChangesOf: others.readOnly) { rows, newOthers in
      guard let newOthers else { return live.update(to: rows) }
      // The rows come in between, so that an old row is never combined with a new one of the others.
      let changedIDs = live.rowOperator.replaceOthers(with: newOthers)
      _ = live.update(to: rows)
      live.rowOperator.remakeRows(referringTo: changedIDs)
      return live.rowOperator.output
    }
  }
}

/// A mapping, with a record of which rows refer to each row of the other collection.
@MainActor @usableFromInline
struct RowJoin<Element: Identifiable & Equatable, Other: Identifiable & Equatable, Row: Identifiable & Equatable>:
  RowOperator
where Row.ID == Element.ID {
  @usableFromInline let reference: @MainActor (Element) -> Other.ID?
  @usableFromInline let combine: @MainActor (Element, Other?) -> Row
  @usableFromInline var mapping: RowMapping<Element, Row>
  @usableFromInline var others = Entities<Other>()
  @usableFromInline var references: [Element.ID: Other.ID] = [:]
  /// The inverse of `references`. No set is empty.
  @usableFromInline var referrers: [Other.ID: Set<Element.ID>] = [:]

  @inlinable
  init(
    site: CallSite, reference: @escaping @MainActor (Element) -> Other.ID?,
    combine: @escaping @MainActor (Element, Other?) -> Row
  ) {
    self.reference = reference
    self.combine = combine
    mapping = RowMapping(site: site) { combine($0, nil) }
  }

  @inlinable
  var output: Entities<Row> { mapping.output }

  @inlinable
  mutating func rebuild(from rows: Entities<Element>) {
    (references, referrers) = (Dictionary(minimumCapacity: rows.count), [:])
    for element in rows { setReference(of: element.id, to: reference(element)) }
    mapping.rebuild(from: rows)
  }

  @inlinable
  mutating func apply(_ difference: RowDifference<Element>, rows: Entities<Element>) {
    for row in difference.removed { setReference(of: row.box.element.id, to: nil) }
    for row in difference.changed { setReference(of: row.box.element.id, to: reference(row.box.element)) }
    mapping.apply(difference, rows: rows)
  }

  /// Returns the ids that have changed, if there are any rows yet that could refer to them.
  @inlinable
  mutating func replaceOthers(with new: Entities<Other>) -> [Other.ID] {
    let old = exchange(&others, with: new)
    mapping.make = { [reference, combine] element in
      guard let id = reference(element) else { return combine(element, nil) }
      return combine(element, new[id: id])
    }
    return referrers.isEmpty ? [] : new.changedIDs(since: old)
  }

  @inlinable
  mutating func remakeRows(referringTo otherIDs: [Other.ID]) {
    for otherID in otherIDs {
      for id in referrers[otherID] ?? [] { mapping.remakeRow(id: id) }
    }
  }

  @inlinable
  mutating func setReference(of id: Element.ID, to new: Other.ID?) {
    let old = exchange(&references[id], with: new)
    guard old != new else { return }
    if let new { referrers[new, default: []].insert(id) }
    guard let old else { return }
    referrers[old]?.remove(id)
    if referrers[old]?.isEmpty == true { referrers[old] = nil }
  }
}

extension Entities where Element: Equatable {
  @inlinable
  func changedIDs(since old: Entities) -> [Element.ID] {
    var ids: [Element.ID] = []
    forEachChange(since: old) { id, _ in ids.append(id) }
    return ids
  }
}
