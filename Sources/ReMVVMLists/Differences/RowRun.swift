/// A run of rows that are consecutive in both an old and a new collection.
struct RowRun {
  let from: Int
  let to: Int
  let count: Int
  /// Whether the rows have the same labels in both collections. It breaks ties: when two neighbours swap places, the
  /// one reported as moved is the one that was passed to `move(id:to:)`.
  let keptLabels: Bool

  /// The runs of rows that lie between some old positions and some new ones, both ascending.
  static func between(removals: [Int], inserts: [Int], oldCount: Int) -> [RowRun] {
    var runs: [RowRun] = []
    var (removals, inserts) = (removals[...], inserts[...])
    var (from, to) = (0, 0)
    while from < oldCount {
      if removals.first == from {
        (from, removals) = (from + 1, removals.dropFirst())
      } else if inserts.first == to {
        (to, inserts) = (to + 1, inserts.dropFirst())
      } else {
        let count = min((removals.first ?? oldCount) - from, (inserts.first ?? .max) - to)
        runs.append(RowRun(from: from, to: to, count: count, keptLabels: true))
        (from, to) = (from + count, to + count)
      }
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
      var (chain, node) = (empty, end)
      while node > 0 {
        if heaviest[node] > chain { chain = heaviest[node] }
        node -= node & -node
      }
      return chain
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
