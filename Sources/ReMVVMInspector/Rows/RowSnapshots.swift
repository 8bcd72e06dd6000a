/// The snapshots of the rows of an `Entities`, as a persistent list: an edit, and a comparison with an earlier copy, cost
/// O(log n) for each changed row.
///
/// Invariants:
///
/// - A serial number is used for one insertion only, and rows never move. So the rows that any two lists have in common
///   are in the same order in both.
/// - `digest` is `ListDigest` of the snapshots, in order.
struct RowSnapshots: Sendable {
  private struct Row: Identifiable, Equatable {
    /// The serial number.
    let id: Int
    let hash: Int
    let snapshot: Snapshot
  }

  /// Consecutive rows of an old list, and the rows that take their place in a new one. Either may be empty.
  typealias Hunk = (old: Range<Int>, new: Range<Int>)

  private var rows: Entities<Row>
  private(set) var digest: ListDigest

  init(_ snapshots: [(serial: Int, snapshot: Snapshot)]) {
    let rows = snapshots.map { Row(id: $0.serial, hash: $0.snapshot.hashValue, snapshot: $0.snapshot) }
    self.rows = Entities(rows)
    digest = ListDigest(rows.map(\.hash))
  }

  var count: Int { rows.count }
  var all: some Sequence<Snapshot> { IteratorSequence(rows.makeIterator()).lazy.map(\.snapshot) }

  subscript(positions: Range<Int>) -> [Snapshot] { positions.map { rows[$0].snapshot } }

  func serial(at position: Int) -> Int { rows[position].id }
  func position(ofSerial serial: Int) -> Int? { rows.index(of: serial) }

  // MARK: Editing

  mutating func insert(_ snapshot: Snapshot, serial: Int, at position: Int) {
    let row = Row(id: serial, hash: snapshot.hashValue, snapshot: snapshot)
    digest.insert(row.hash, between: hash(at: position - 1), and: hash(at: position))
    rows.insert(row, at: position)
  }

  mutating func remove(at position: Int) {
    let row = rows[position]
    digest.remove(row.hash, between: hash(at: position - 1), and: hash(at: position + 1))
    rows.remove(id: row.id)
  }

  /// An equal snapshot is not stored, so that its row stays shared with earlier copies.
  mutating func replace(at position: Int, with snapshot: Snapshot) {
    let old = rows[position]
    guard old.snapshot != snapshot else { return }
    let new = Row(id: old.id, hash: snapshot.hashValue, snapshot: snapshot)
    digest.remove(old.hash, between: hash(at: position - 1), and: hash(at: position + 1))
    digest.insert(new.hash, between: hash(at: position - 1), and: hash(at: position + 1))
    rows[id: old.id] = new
  }

  private func hash(at position: Int) -> Int? { rows.indices.contains(position) ? rows[position].hash : nil }

  // MARK: Comparing

  /// Where this list may differ from `old`, in order. Outside these the two are equal.
  func hunks(since old: RowSnapshots) -> [Hunk] {
    let changes = rows.changes(since: old.rows)
    var hunks: [Hunk] = changes.updates.map { ($0.from..<$0.from + 1, $0.to..<$0.to + 1) }
    var end = (old: 0, new: 0)
    let kept = RowRun.between(removals: changes.removals, inserts: changes.inserts, oldCount: old.count)
    for (from, to, count) in kept.map({ ($0.from, $0.to, $0.count) }) + [(old.count, count, 0)] {
      if end != (from, to) { hunks.append((end.old..<from, end.new..<to)) }
      end = (from + count, to + count)
    }
    return hunks.sorted { ($0.new.lowerBound, $0.old.lowerBound) < ($1.new.lowerBound, $1.old.lowerBound) }
  }

  /// Whether both hold equal snapshots in the same order, whatever their serial numbers.
  func hasSameSnapshots(as other: RowSnapshots) -> Bool {
    guard count == other.count, digest == other.digest else { return false }
    // Equal lists can have unequal hunks, if a row was moved past others that read the same.
    return hunks(since: other).allSatisfy { other[$0.old] == self[$0.new] } || all.elementsEqual(other.all)
  }
}
