/// The sections and cells of a table or collection view. They change only as it is told, by the rules of a batch update.
///
/// It traps where UIKit throws, and where UIKit is reported to throw at times: rows that change in a section that moves,
/// and a batch during one of its callbacks. Rows are 40 points high, and ten are visible.
@MainActor package final class ListContents<Cell: AnyObject, Header> {
  package struct Section {
    package let header: Header
    package var cells: [Cell]
  }

  struct Edits<Place: Hashable> {
    var removals: [Place] = []
    var inserts: [Place] = []
    var moves: [(from: Place, to: Place)] = []

    var leaving: [Place] { removals + moves.map(\.from) }
    var arriving: [Place] { inserts + moves.map(\.to) }
  }

  package private(set) var sections: [Section] = []
  /// How many rows all batches have moved.
  package private(set) var moveCount = 0
  package private(set) var batchCount = 0
  var batch = (sections: Edits<Int>(), rows: Edits<IndexPath>())

  private let sectionCount: () -> Int
  private let rowCount: (Int) -> Int
  private let makeCell: (IndexPath) -> Cell?
  private let makeHeader: (Int) -> Header
  /// The cell that dequeuing must give, while it is being reconfigured.
  private var reused: Cell?
  private var isInCallback = false

  init(
    sectionCount: @escaping () -> Int, rowCount: @escaping (Int) -> Int, makeCell: @escaping (IndexPath) -> Cell?,
    makeHeader: @escaping (Int) -> Header
  ) {
    self.sectionCount = sectionCount
    self.rowCount = rowCount
    self.makeCell = makeCell
    self.makeHeader = makeHeader
  }

  func reload() {
    precondition(!isInCallback, "A reload began during a callback.")
    sections = (0..<sectionCount()).map(load)
  }

  func reload(sections numbers: IndexSet) {
    for number in numbers { sections[number] = load(number) }
  }

  func reload(rows paths: [IndexPath]) {
    for path in paths { sections[path.section].cells[path.item] = cell(at: path) }
  }

  func reconfigure(_ paths: [IndexPath]) {
    for path in paths {
      reused = sections[path.section].cells[path.item]
      _ = cell(at: path)
    }
    reused = nil
  }

  func reusedCell(ofType type: AnyClass) -> Cell? {
    if let reused {
      precondition(Swift.type(of: reused) == type, "A reconfigured row must dequeue the same kind of cell.")
    }
    return reused
  }

  /// The view moves the cell itself, and then tells its data source.
  func drag(from source: IndexPath, to destination: IndexPath, report: () -> Void) {
    sections[destination.section].cells.insert(
      sections[source.section].cells.remove(at: source.item), at: destination.item)
    duringCallback(report)
    checkCounts("Invalid update: the data source did not follow the drop.")
  }

  /// Stands for `willDisplay`, or any other call from the view.
  package func duringCallback(_ body: () -> Void) {
    isInCallback = true
    body()
    isInCallback = false
  }

  private var paths: [IndexPath] {
    sections.indices.flatMap { section in sections[section].cells.indices.map { IndexPath(item: $0, section: section) }
    }
  }

  func frame(at path: IndexPath) -> CGRect {
    CGRect(x: 0, y: 40 * CGFloat(paths.count { $0 < path }), width: 400, height: 40)
  }

  func visiblePaths(at offset: CGPoint) -> [IndexPath] { Array(paths.dropFirst(max(0, Int(offset.y / 40))).prefix(10)) }

  func performBatch(_ updates: (() -> Void)?) {
    precondition(!isInCallback, "A batch began during a callback.")
    batchCount += 1
    checkCounts("The data changed before the batch began.")
    batch = (Edits(), Edits())
    updates?()
    checkBatch()
    moveCount += batch.rows.moves.count

    let old = sections
    let leavingSections = Set(batch.sections.leaving)
    let leavingRows = Set(batch.rows.leaving)
    sections = old.indices.filter { !leavingSections.contains($0) }.map { number in
      let staying = old[number].cells.indices.filter { !leavingRows.contains(IndexPath(item: $0, section: number)) }
      return Section(header: old[number].header, cells: staying.map { old[number].cells[$0] })
    }
    let newSections = batch.sections.inserts.map { ($0, load($0)) } + batch.sections.moves.map { ($0.to, old[$0.from]) }
    for (number, section) in newSections.sorted(by: { $0.0 < $1.0 }) { sections.insert(section, at: number) }
    let newCells =
      batch.rows.inserts.map { ($0, cell(at: $0)) }
      + batch.rows.moves.map { ($0.to, old[$0.from.section].cells[$0.from.item]) }
    for (path, cell) in newCells.sorted(by: { $0.0.item < $1.0.item }) {
      sections[path.section].cells.insert(cell, at: path.item)
    }
    checkCounts("Invalid update: the number of sections or rows does not add up.")
  }

  private func checkBatch() {
    func checkDistinct(_ places: [some Hashable]) {
      precondition(Set(places).count == places.count, "Invalid update: one position is changed twice.")
    }
    checkDistinct(batch.sections.leaving)
    checkDistinct(batch.sections.arriving)
    checkDistinct(batch.rows.leaving)
    checkDistinct(batch.rows.arriving)
    precondition(
      batch.sections.leaving.allSatisfy(sections.indices.contains)
        && batch.rows.leaving.allSatisfy { sections[$0.section].cells.indices.contains($0.item) },
      "Invalid update: a position does not exist before the update.")
    precondition(
      Set(batch.sections.leaving).isDisjoint(with: batch.rows.leaving.map(\.section)),
      "Invalid update: a row leaves a section that is deleted or moved.")
    precondition(
      Set(batch.sections.arriving).isDisjoint(with: batch.rows.arriving.map(\.section)),
      "Invalid update: a row enters a section that is inserted or moved.")
  }

  private func checkCounts(_ message: String) {
    precondition(sections.map(\.cells.count) == (0..<sectionCount()).map(rowCount), message)
  }

  private func load(_ number: Int) -> Section {
    Section(
      header: makeHeader(number), cells: (0..<rowCount(number)).map { cell(at: IndexPath(item: $0, section: number)) })
  }

  private func cell(at path: IndexPath) -> Cell {
    guard let cell = makeCell(path) else { preconditionFailure("The list has no data source.") }
    return cell
  }
}
