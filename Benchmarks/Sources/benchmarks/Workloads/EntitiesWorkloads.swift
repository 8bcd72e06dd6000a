import Foundation
import ReMVVM

// Every edit is made while the old state is kept. The baselines make the same edits to an array.
extension Workload {
  static let entities: [Workload] = [
    append("append", rows: 100_000, .instructionRatio(2, of: "append-1k")),
    append("append-1k", rows: 1_000),
    remove("remove", rows: 100_000, .instructionRatio(3, of: "remove-1k")),
    remove("remove-1k", rows: 1_000),
    move("move", rows: 100_000, .instructionRatio(3, of: "move-1k")),
    move("move-1k", rows: 1_000),
    difference("difference", rows: 100_000, .instructionRatio(3, of: "difference-1k")),
    difference("difference-1k", rows: 1_000),
    crowd("crowd", rows: 30_000, .instructionRatio(3, of: "crowd-1k")),
    crowd("crowd-1k", rows: 1_000),
    // Counted by the row, so 1.2 times here is 12 times for the whole list.
    decode("decode", rows: 100_000, .instructionRatio(1.2, of: "decode-10k")),
    decode("decode-10k", rows: 10_000),
    build,
    iterate,
    reload,
  ]

  /// A fresh list of equal rows, none of which shares its text with the old one. The baseline trusts `==`.
  private static let reload = Workload(name: "reload-equal", countedOperations: 1, checksum: 1) {
    let rows = ValueSignal(Entities(Message.list(100_000)))
    let fresh = Message.list(100_000)
    let lifetime = Lifetime()
    let tally = Tally()
    rows.select(\.self).skip(1).subscribe(in: lifetime) { _ in tally.count -= 1 }
    return tally.loop(keeping: lifetime) { _ in
      rows.value.replaceAll(with: fresh)
      tally.count += 1
    }
  } baseline: {
    let old = Message.list(100_000)
    let fresh = Message.list(100_000)
    return summing { _ in opaque(old) == fresh ? 1 : 0 }
  }

  /// Counted by the row, with the release of the result. The baseline is a dictionary, which also finds rows by id.
  private static let build = Workload(name: "build", operations: 100_000, checksum: 100_000) {
    let rows = Row.list(100_000)
    return summing { _ in opaque(Entities(rows)).count }
  } baseline: {
    let rows = Row.list(100_000)
    return summing { _ in opaque(Row.byID(rows)).count }
  }

  private static let iterate = Workload(name: "iterate", operations: 100_000, checksum: 100_000) {
    iterating(Entities(Row.list(100_000)))
  } baseline: {
    iterating(Row.list(100_000))
  }

  private static func iterating(_ rows: some Sequence<Row>) -> Loop {
    summing { _ in
      var count = 0
      for row in opaque(rows) where !row.isLiked && !row.title.isEmpty { count += 1 }
      return count
    }
  }

  private static func append(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    let added = (0..<64).map { Row(id: rows + $0) }
    return Workload(name: name, budgets: budgets, checksum: rows + 1) {
      editing(Entities(Row.list(rows))) { $0.append(added[$1]) }
    } baseline: {
      editing(Row.list(rows)) { $0.append(added[$1]) }
    }
  }

  private static func remove(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, checksum: rows - 1) {
      editing(Entities(Row.list(rows))) { $0.remove(id: rows / 2 + $1) }
    } baseline: {
      editing(Row.list(rows)) { $0.remove(id: rows / 2 + $1) }
    }
  }

  private static func move(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    let target = rows / 3
    return Workload(name: name, budgets: budgets, checksum: rows / 2) {
      editing(Entities(Row.list(rows)), checkingRowAt: target) { $0.move(id: rows / 2 + $1, to: target) }
    } baseline: {
      editing(Row.list(rows), checkingRowAt: target) { $0.insert($0.remove(id: rows / 2 + $1), at: target) }
    }
  }

  /// Three updates, three inserts, two removals and two moves, spread over the list.
  private static func difference(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    func edited(_ old: Entities<Row>) -> Entities<Row> {
      var new = old
      for part in [1, 5, 9] { new[id: rows * part / 13]?.isLiked.toggle() }
      for part in [2, 6, 10] { new.insert(Row(id: rows + part), at: rows * part / 13) }
      for part in [3, 7] { new.remove(id: rows * part / 13) }
      for part in [4, 8] { new.move(id: rows * part / 13, to: rows * (10 + part / 4) / 13) }
      return new
    }
    return Workload(name: name, budgets: budgets, checksum: 10) {
      let old = Entities(Row.list(rows))
      let new = edited(old)
      return summing { _ in
        let changes = opaque(new).changes(since: old)
        return changes.updates.count + changes.inserts.count + changes.removals.count + changes.moves.count
      }
    } baseline: {
      let old = Row.list(rows)
      let new = Array(edited(Entities(old)))
      return summing { _ in
        let order = opaque(new).map(\.id).difference(from: old.map(\.id))
        let before = Dictionary(uniqueKeysWithValues: old.map { ($0.id, $0) })
        let insertsAndUpdates = new.count { before[$0.id] != $0 }
        return insertsAndUpdates + order.removals.count  // A move shows as one removal.
      }
    }
  }

  /// The worst pattern for `Entities`: a list built by inserting every row at the same spot. No old state is kept.
  private static func crowd(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    func loop<List: Collection<Row>>(_ empty: List, insert: @escaping (inout List, Row, Int) -> Void) -> Loop {
      let added = Row.list(rows)
      return summing { _ in
        var list = empty
        for row in added { insert(&list, row, min(1, row.id)) }
        return list.dropFirst().first?.id ?? 0
      }
    }
    return Workload(name: name, budgets: budgets, operations: rows, checksum: rows - 1) {
      loop(Entities<Row>()) { $0.insert($1, at: $2) }
    } baseline: {
      loop([Row]()) { $0.insert($1, at: $2) }
    }
  }

  private static func decode(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    func loop(_ type: (some Collection & Decodable).Type) -> Loop {
      let json = try? JSONEncoder().encode(Row.list(rows))
      return summing { _ in (try? JSONDecoder().decode(type, from: json ?? Data()).count) ?? 0 }
    }
    return Workload(name: name, budgets: budgets, operations: rows, checksum: rows) {
      loop(Entities<Row>.self)
    } baseline: {
      loop([Row].self)
    }
  }

  /// Edits a fresh copy of `old` each time, in one of 64 variants. Sums its count, or a row's id less the variant.
  private static func editing<List: Collection<Row>>(
    _ old: List, checkingRowAt position: List.Index? = nil, edit: @escaping (inout List, _ variant: Int) -> Void
  ) -> Loop {
    summing { iteration in
      var new = old
      edit(&new, iteration % 64)
      guard let position else { return opaque(new).count }
      return opaque(new)[position].id - iteration % 64
    }
  }
}

extension [Row] {
  @discardableResult
  fileprivate mutating func remove(id: Int) -> Row {
    remove(at: prefix { $0.id != id }.count)
  }
}
