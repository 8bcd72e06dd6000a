/// One `Entities` as it was last read, with the snapshots of its rows.
///
/// Invariants:
///
/// - `snapshots` has one snapshot for each row of `source`, in the same order.
/// - A row that is not in `volatileRows` is made of values alone. While its storage is shared with `source` it cannot
///   have changed, so neither `==` nor reflection is needed.
/// - It is a value, and all its large parts are persistent, so several collections can start from the same one.
struct CachedRows<Element: Identifiable> {
  /// The collections inside one row.
  private struct Nested: Identifiable {
    let id: Element.ID
    let collections: SnapshotCache.Collections
  }

  private(set) var source: Entities<Element>
  private(set) var snapshots: RowSnapshots = RowSnapshots([])
  /// The serial numbers of the rows that can change without an edit, and so are read every time.
  private var volatileRows: Set<Int> = []
  /// Only for the rows that hold a collection.
  private var nested: Entities<Nested> = Entities()

  /// Reads every row.
  init(_ rows: Entities<Element>, with reflector: inout Reflector, cache: SnapshotCache) {
    source = rows
    let snapshots = rows.enumerated().map { position, row in
      let serial = cache.nextSerial()
      return (serial, read(row, at: position, serial: serial, with: &reflector, cache: cache))
    }
    self.snapshots = RowSnapshots(snapshots)
  }

  /// Reads the rows of `rows` that are volatile, or that do not share their storage with `source`.
  func updated(to rows: Entities<Element>, with reflector: inout Reflector, cache: SnapshotCache) -> CachedRows {
    // The app's `==` may ignore what a snapshot shows, so only shared storage counts as the same.
    let difference = rows.difference(since: source, isSame: { _, _ in false }) ?? RowDifference()
    var result = self
    result.source = rows
    for row in difference.removed.reversed() {
      result.volatileRows.remove(snapshots.serial(at: row.position))
      result.snapshots.remove(at: row.position)
      // A row that has only moved keeps the collections inside it.
      let id = rows.element(row).id
      if !nested.isEmpty, rows[id: id] == nil { result.nested.remove(id: id) }
    }
    let added = difference.added.map(\.position)
    for position in added { result.snapshots.insert(Snapshot(leaf: ""), serial: cache.nextSerial(), at: position) }

    // In order, because an object is shown in full only where it is first met.
    let volatilePositions = result.volatileRows.compactMap(result.snapshots.position(ofSerial:))
    for position in Set(added + difference.updated.map(\.new.position) + volatilePositions).sorted() {
      let serial = result.snapshots.serial(at: position)
      let snapshot = result.read(rows[position], at: position, serial: serial, with: &reflector, cache: cache)
      result.snapshots.replace(at: position, with: snapshot)
    }
    return result
  }

  private mutating func read(
    _ row: Element, at position: Int, serial: Int, with reflector: inout Reflector, cache: SnapshotCache
  ) -> Snapshot {
    let earlier = nested.isEmpty ? nil : nested[id: row.id]?.collections
    let outer = cache.enterRow(atDepth: reflector.path.count + 1, earlier: earlier)
    let snapshot = reflector.child(row, at: .index(position))
    let found = cache.leaveRow(returningTo: outer)

    if found.isVolatile { volatileRows.insert(serial) } else { volatileRows.remove(serial) }
    if !found.collections.isEmpty {
      nested[id: row.id] = Nested(id: row.id, collections: found.collections)
    } else if earlier != nil {
      nested.remove(id: row.id)
    }
    return snapshot
  }
}
