/// A list that reads, inserts and removes at any position in logarithmic time. An array would shift its tail each time.
///
/// It is a B-tree whose nodes count their elements. Invariants:
///
/// - A node has `elements` or `branches`, never both, and no more than `capacity` of them.
/// - `count` is the number of elements in the node and under it.
///
/// Nodes split but never merge, so a branch may be empty. The height is still logarithmic in the number of insertions.
final class IndexedList<Element> {
  private static var capacity: Int { 32 }

  private(set) var count = 0
  private var elements: [Element] = []
  private var branches: [IndexedList] = []

  init(_ elements: some Sequence<Element>) {
    for element in elements { insert(element, at: count) }
  }

  private init(elements: [Element], branches: [IndexedList]) {
    self.elements = elements
    self.branches = branches
    count = branches.reduce(elements.count) { $0 + $1.count }
  }

  var all: [Element] { branches.isEmpty ? elements : branches.flatMap(\.all) }

  subscript(index: Int) -> Element {
    guard !branches.isEmpty else { return elements[index] }
    let (branch, offset) = locate(index)
    return branches[branch][offset]
  }

  func insert(_ element: Element, at index: Int) {
    guard let secondHalf = insertAndSplit(element, at: index) else { return }
    let firstHalf = IndexedList(elements: elements, branches: branches)
    (elements, branches, count) = ([], [firstHalf, secondHalf], firstHalf.count + secondHalf.count)
  }

  func remove(at index: Int) {
    if branches.isEmpty {
      elements.remove(at: index)
    } else {
      let (branch, offset) = locate(index)
      branches[branch].remove(at: offset)
    }
    count -= 1
  }

  /// If the node overflows, it keeps its first half and returns the second.
  private func insertAndSplit(_ element: Element, at index: Int) -> IndexedList? {
    if branches.isEmpty {
      elements.insert(element, at: index)
    } else {
      let (branch, offset) = locate(index)
      if let split = branches[branch].insertAndSplit(element, at: offset) { branches.insert(split, at: branch + 1) }
    }
    count += 1
    guard elements.count + branches.count > Self.capacity else { return nil }
    let half = Self.capacity / 2
    let secondHalf = IndexedList(elements: Array(elements.dropFirst(half)), branches: Array(branches.dropFirst(half)))
    (elements, branches) = (Array(elements.prefix(half)), Array(branches.prefix(half)))
    count -= secondHalf.count
    return secondHalf
  }

  /// The branch that holds `index`, and the position in it. The end of the list is the end of the last branch.
  private func locate(_ index: Int) -> (branch: Int, offset: Int) {
    let last = branches.count - 1
    if index == count { return (last, branches[last].count) }
    var (branch, offset) = (0, index)
    while offset >= branches[branch].count {
      offset -= branches[branch].count
      branch += 1
    }
    return (branch, offset)
  }
}
