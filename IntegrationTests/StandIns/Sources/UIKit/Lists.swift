// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// The cells of a list's one section, which change only as it is told, by the rules of a batch update.
@MainActor final class Cells<Cell> {
  private(set) var shown: [Cell] = []
  var count: () -> Int = { 0 }
  var make: (IndexPath) -> Cell? = { _ in nil }
  var removals: [IndexPath] = []
  var inserts: [IndexPath] = []
  var moves: [(from: IndexPath, to: IndexPath)] = []
  /// The cell that dequeuing must give, while it is being reconfigured.
  private(set) var reused: Cell?

  func reload() {
    shown = (0..<count()).compactMap { make(IndexPath(item: $0, section: 0)) }
  }

  func batch(_ updates: (() -> Void)?) {
    precondition(count() == shown.count, "The data changed before the batch began.")
    (removals, inserts, moves) = ([], [], [])
    updates?()
    let old = shown
    let leaving = Set((removals + moves.map(\.from)).map(\.item))
    shown = old.indices.filter { !leaving.contains($0) }.map { old[$0] }
    let arriving = inserts.map { ($0.item, make($0)) } + moves.map { ($0.to.item, old[$0.from.item]) }
    for case (let position, let cell?) in arriving.sorted(by: { $0.0 < $1.0 }) { shown.insert(cell, at: position) }
    precondition(count() == shown.count, "Invalid update: the number of rows does not add up.")
  }

  func reconfigure(_ paths: [IndexPath]) {
    for path in paths {
      reused = shown[path.item]
      _ = make(path)
    }
    reused = nil
  }
}

@MainActor public protocol UITableViewDataSource: NSObjectProtocol {
  func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int
  func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell
}

@MainActor public protocol UITableViewDelegate: NSObjectProtocol {
  func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath)
  func tableView(_ tableView: UITableView, willDisplay cell: UITableViewCell, forRowAt indexPath: IndexPath)
}

@MainActor open class UITableView: UIView {
  public enum RowAnimation: Sendable {
    case automatic
  }

  open weak var dataSource: (any UITableViewDataSource)?
  open weak var delegate: (any UITableViewDelegate)?
  open var backgroundView: UIView?
  open var refreshControl: UIRefreshControl?
  private var types: [String: UITableViewCell.Type] = [:]
  private let cells = Cells<UITableViewCell>()

  open var visibleCells: [UITableViewCell] { cells.shown }

  open func register(_ cellClass: AnyClass?, forCellReuseIdentifier identifier: String) {
    types[identifier] = cellClass as? UITableViewCell.Type
  }

  open func dequeueReusableCell(withIdentifier identifier: String, for indexPath: IndexPath) -> UITableViewCell {
    guard let type = types[identifier] else { preconditionFailure("No cell is registered for \(identifier).") }
    return cells.reused ?? type.init()
  }

  open func reloadData() {
    cells.count = { [unowned self] in dataSource?.tableView(self, numberOfRowsInSection: 0) ?? 0 }
    cells.make = { [unowned self] in dataSource?.tableView(self, cellForRowAt: $0) }
    cells.reload()
  }

  @available(iOS 11, *) open func performBatchUpdates(_ updates: (() -> Void)?, completion: ((Bool) -> Void)? = nil) {
    cells.batch(updates)
  }

  open func deleteRows(at indexPaths: [IndexPath], with animation: RowAnimation) { cells.removals += indexPaths }
  open func insertRows(at indexPaths: [IndexPath], with animation: RowAnimation) { cells.inserts += indexPaths }
  open func moveRow(at indexPath: IndexPath, to newIndexPath: IndexPath) {
    cells.moves.append((indexPath, newIndexPath))
  }
  @available(iOS 15, *) open func reconfigureRows(at indexPaths: [IndexPath]) { cells.reconfigure(indexPaths) }
}

@MainActor open class UITableViewCell: UIView {
  public enum AccessoryType: Sendable {
    case none, disclosureIndicator, checkmark
  }

  open var accessoryType = AccessoryType.none
  @available(iOS 14, *) public var contentConfiguration: (any UIContentConfiguration)?

  public required init() { super.init(frame: .zero) }
  public required init?(coder: NSCoder) { nil }
  @available(iOS 14, *) public func defaultContentConfiguration() -> UIListContentConfiguration { .init() }
}

@available(iOS 14, *) public protocol UIContentConfiguration {}

@available(iOS 14, *) public struct UIListContentConfiguration: UIContentConfiguration {
  public var text: String?
  public var secondaryText: String?
  public var image: UIImage?
}

@MainActor open class UITableViewController: UIViewController, UITableViewDelegate {
  open var tableView: UITableView! { view as? UITableView }
  open var refreshControl: UIRefreshControl?

  open override func loadView() {
    view = UITableView()
    tableView.delegate = self
  }

  open func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {}
  open func tableView(_ tableView: UITableView, willDisplay cell: UITableViewCell, forRowAt indexPath: IndexPath) {}
}

@MainActor public protocol UICollectionViewDataSource: NSObjectProtocol {
  func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int
  func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
}

@MainActor open class UICollectionView: UIView {
  open weak var dataSource: (any UICollectionViewDataSource)?
  private var types: [String: UICollectionViewCell.Type] = [:]
  private let cells = Cells<UICollectionViewCell>()

  open var visibleCells: [UICollectionViewCell] { cells.shown }

  open func register(_ cellClass: AnyClass?, forCellWithReuseIdentifier identifier: String) {
    types[identifier] = cellClass as? UICollectionViewCell.Type
  }

  open func dequeueReusableCell(withReuseIdentifier identifier: String, for path: IndexPath) -> UICollectionViewCell {
    guard let type = types[identifier] else { preconditionFailure("No cell is registered for \(identifier).") }
    return cells.reused ?? type.init()
  }

  open func reloadData() {
    cells.count = { [unowned self] in dataSource?.collectionView(self, numberOfItemsInSection: 0) ?? 0 }
    cells.make = { [unowned self] in dataSource?.collectionView(self, cellForItemAt: $0) }
    cells.reload()
  }

  open func performBatchUpdates(_ updates: (() -> Void)?, completion: ((Bool) -> Void)? = nil) { cells.batch(updates) }
  open func deleteItems(at indexPaths: [IndexPath]) { cells.removals += indexPaths }
  open func insertItems(at indexPaths: [IndexPath]) { cells.inserts += indexPaths }
  open func moveItem(at indexPath: IndexPath, to newIndexPath: IndexPath) {
    cells.moves.append((indexPath, newIndexPath))
  }
  @available(iOS 15, *) open func reconfigureItems(at indexPaths: [IndexPath]) { cells.reconfigure(indexPaths) }
}

@MainActor open class UICollectionViewCell: UIView {
  public required init() { super.init(frame: .zero) }
  public required init?(coder: NSCoder) { nil }
}
