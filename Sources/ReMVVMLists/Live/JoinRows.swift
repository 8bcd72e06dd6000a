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
  public func joinRows<Element: Equatable, Other: Equatable, Row: Equatable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: @escaping (Element) -> Other.ID?,
    fileID: StaticString = #fileID, line: UInt = #line, _ combine: @escaping (Element, Other?) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Element>, Row.ID == Element.ID {
    live(with: others.readOnly) { JoinStage(on: reference, at: CallSite(fileID, line), combine: combine) }
  }

  /// The same, with one part of the other row. A change to the rest of that row calls nothing again.
  ///
  ///     let names = messages.joinRows(contacts, on: \.senderID, reading: \.name) { MessageRow($0, senderName: $1 ?? "") }
  public func joinRows<Element: Equatable, Other: Equatable, Part: Equatable, Row: Equatable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: @escaping (Element) -> Other.ID?,
    reading part: @escaping (Other) -> Part, fileID: StaticString = #fileID, line: UInt = #line,
    _ combine: @escaping (Element, Part?) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Element>, Row.ID == Element.ID {
    let parts = others.mapRows { RowPart(id: $0.id, value: part($0)) }
    return joinRows(parts, on: reference, fileID: fileID, line: line) { combine($0, $1?.value) }
  }
}

private struct RowPart<ID: Hashable, Value: Equatable>: Identifiable, Equatable {
  let id: ID
  let value: Value
}

struct JoinStage<Element: Identifiable & Equatable, Other: Identifiable & Equatable, Row: Identifiable & Equatable>:
  RowStage
where Row.ID == Element.ID {
  private var live: LiveRows<RowJoin<Element, Other, Row>>

  init(on reference: @escaping (Element) -> Other.ID?, at site: CallSite, combine: @escaping (Element, Other?) -> Row) {
    let mapping = RowMapping(site: site) { combine($0, nil) }
    live = LiveRows(rowOperator: RowJoin(reference: reference, combine: combine, mapping: mapping))
  }

  mutating func update(to rows: Entities<Element>, with others: Entities<Other>) -> Entities<Row> {
    // The rows come in between, so that an old row is never combined with a new one of the others.
    let changedIDs = live.rowOperator.replaceOthers(with: others)
    _ = live.update(to: rows)
    live.rowOperator.remakeRows(referringTo: changedIDs)
    return live.rowOperator.output
  }
}

/// A mapping, with a record of which rows refer to each row of the other collection.
struct RowJoin<Element: Identifiable & Equatable, Other: Identifiable & Equatable, Row: Identifiable & Equatable>:
  RowOperator
where Row.ID == Element.ID {
  let reference: (Element) -> Other.ID?
  let combine: (Element, Other?) -> Row
  var mapping: RowMapping<Element, Row>
  var others = Entities<Other>()
  var references: [Element.ID: Other.ID] = [:]
  /// The inverse of `references`. No set is empty.
  var referrers: [Other.ID: Set<Element.ID>] = [:]

  var output: Entities<Row> { mapping.output }

  mutating func rebuild(from rows: Entities<Element>) {
    references = Dictionary(minimumCapacity: rows.count)
    referrers = [:]
    for element in rows { setReference(of: element.id, to: reference(element)) }
    mapping.rebuild(from: rows)
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    for row in difference.removed { setReference(of: rows.box(row).id, to: nil) }
    for row in difference.changed { setReference(of: rows.box(row).id, to: reference(rows.element(row))) }
    mapping.apply(difference, rows: rows)
  }

  /// Returns the ids that have changed, if there are any rows yet that could refer to them.
  mutating func replaceOthers(with new: Entities<Other>) -> [Other.ID] {
    let old = exchange(&others, with: new)
    mapping.make = { [reference, combine] element in
      guard let id = reference(element) else { return combine(element, nil) }
      return combine(element, new[id: id])
    }
    var ids: [Other.ID] = []
    if !referrers.isEmpty { new.forEachChange(since: old) { id, _ in ids.append(id) } }
    return ids
  }

  mutating func remakeRows(referringTo otherIDs: [Other.ID]) {
    for otherID in otherIDs {
      for id in referrers[otherID] ?? [] { mapping.remakeRow(id: id) }
    }
  }

  mutating func setReference(of id: Element.ID, to new: Other.ID?) {
    let old = exchange(&references[id], with: new)
    guard old != new else { return }
    if let new { referrers[new, default: []].insert(id) }
    guard let old else { return }
    referrers[old]?.remove(id)
    if referrers[old]?.isEmpty == true { referrers[old] = nil }
  }
}
