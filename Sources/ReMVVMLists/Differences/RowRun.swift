/// A run of rows that are consecutive in both an old and a new collection.
package struct RowRun {
  package let from: Int
  package let to: Int
  package let count: Int
  /// Whether the rows have the same labels in both collections. It breaks ties: when two neighbours swap places, the
  /// one reported as moved is the one that was passed to `move(id:to:)`.
  let keptLabels: Bool

  /// The runs of rows that lie between some old positions and some new ones, both ascending.
  package static func between(removals: [Int], inserts: [Int], oldCount: Int) -> [RowRun] {
    var runs: [RowRun] = []
    var from = 0
    var to = 0
    var removals = removals[...]
    var inserts = inserts[...]
    while from < oldCount {
      while removals.first == from { from = removals.removeFirst() + 1 }
      while inserts.first == to { to = inserts.removeFirst() + 1 }
      let count = min((removals.first ?? oldCount) - from, (inserts.first ?? .max) - to)
      if count > 0 { runs.append(RowRun(from: from, to: to, count: count, keptLabels: true)) }
      from += count
      to += count
    }
    return runs
  }

  /// The runs with the fewest rows that must move for the rest to be in order, by ascending new position.
  ///
  /// The runs that stay form a maximum-weight increasing subsequence, where a run's weight is its number of rows. It is
  /// found in O(k log k) time for k runs, with a Fenwick tree of maxima.
  static func outOfOrder(_ unsorted: [RowRun]) -> [RowRun] {
    let runs = unsorted.sorted { $0.to < $1.to }
    if zip(runs, runs.dropFirst()).allSatisfy({ $0.from < $1.from }) { return [] }

    typealias Chain = (rows: Int, keptLabels: Int, last: Int)
    let empty: Chain = (0, 0, -1)
    var heaviest = [Chain](repeating: empty, count: runs.count + 1)
    func heaviestChain(before end: Int) -> Chain {
      sequence(first: end) { $0 > 0 ? $0 & ($0 - 1) : nil }.reduce(empty) { heaviest[$1] > $0 ? heaviest[$1] : $0 }
    }

    var previous = [Int](repeating: -1, count: runs.count)
    for index in runs.indices.sorted(by: { runs[$0].from < runs[$1].from }) {
      let base = heaviestChain(before: index)
      let chain = (base.rows + runs[index].count, base.keptLabels + (runs[index].keptLabels ? 1 : 0), index)
      previous[index] = base.last
      var node = index + 1
      while node < heaviest.count {
        if chain > heaviest[node] { heaviest[node] = chain }
        node += node & -node
      }
    }

    var staying = heaviestChain(before: runs.count).last
    var moved: [RowRun] = []
    for index in runs.indices.reversed() {
      if index == staying { staying = previous[index] } else { moved.append(runs[index]) }
    }
    return moved.reversed()
  }
}
