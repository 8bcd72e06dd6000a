import ReMVVM
import Testing

struct Row: Identifiable, Hashable, Codable {
  var id: Int
  var value = 0
}

/// Counts the calls of an `==` or a closure.
final class Calls {
  var count = 0

  func counting<Result>(_ result: Result) -> Result {
    count += 1
    return result
  }
}

/// A row that counts how often it is compared.
struct CountedRow: Identifiable, Equatable {
  let id: Int
  var value = 0
  let calls: Calls

  static func == (left: Self, right: Self) -> Bool {
    left.calls.counting(left.id == right.id && left.value == right.value)
  }
}

func rows(_ ids: some Sequence<Int>) -> Entities<Row> {
  Entities(ids.map { Row(id: $0) })
}

/// Checks the difference by applying it as a table view would, and the changed ids against dictionaries.
func expectCorrectChanges<Element: Equatable>(
  from old: Entities<Element>, to new: Entities<Element>, sourceLocation: SourceLocation = #_sourceLocation
) {
  let before = Array(old)
  let after = Array(new)
  let changes = new.changes(since: old)
  var table = [Element?](repeating: nil, count: after.count)
  for position in changes.inserts { table[position] = after[position] }
  for move in changes.moves { table[move.to] = before[move.from] }
  let gone = Set(changes.removals + changes.moves.map(\.from))
  var staying = before.indices.filter { !gone.contains($0) }.makeIterator()
  for position in table.indices where table[position] == nil { table[position] = staying.next().map { before[$0] } }
  for update in changes.updates {
    let isRight = update.old == before[update.from] && update.old == table[update.to] && update.old != update.new
    #expect(isRight, sourceLocation: sourceLocation)
    table[update.to] = update.new
  }
  #expect(table == after && staying.next() == nil, sourceLocation: sourceLocation)
  for positions in [changes.inserts, changes.removals, changes.moves.map(\.to), changes.updates.map(\.to)] {
    #expect(positions == positions.sorted(), sourceLocation: sourceLocation)
  }

  let oldPositions = Dictionary(uniqueKeysWithValues: zip(before.map(\.id), 0...))
  let survivors = after.compactMap { oldPositions[$0.id] }
  #expect(changes.inserts.count == after.count - survivors.count, sourceLocation: sourceLocation)
  #expect(changes.moves.count == survivors.count - longestIncreasingCount(survivors), sourceLocation: sourceLocation)
  #expect(changes.isEmpty == (before == after) && (old == new) == (before == after), sourceLocation: sourceLocation)

  let edited = after.filter { element in oldPositions[element.id].map { before[$0] } != element }
  let expected = Set(oldPositions.keys).subtracting(after.map(\.id)).union(edited.map(\.id))
  var changed: [Element.ID] = []
  new.forEachChange(since: old) { id, _ in changed.append(id) }
  #expect(Set(changed) == expected && changed.count == expected.count, sourceLocation: sourceLocation)
}

private func longestIncreasingCount(_ numbers: [Int]) -> Int {
  var tails: [Int] = []
  for number in numbers {
    var slot = tails.count
    while slot > 0, tails[slot - 1] > number { slot -= 1 }
    if slot == tails.count { tails.append(number) } else { tails[slot] = number }
  }
  return tails.count
}
