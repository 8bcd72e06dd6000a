// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UITableViewDataSource: NSObjectProtocol {
  func numberOfSections(in tableView: UITableView) -> Int
  func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int
  func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell
  func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String?
  func tableView(_ tableView: UITableView, canMoveRowAt indexPath: IndexPath) -> Bool
  func tableView(_ tableView: UITableView, moveRowAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath)
}

extension UITableViewDataSource {
  public func numberOfSections(in tableView: UITableView) -> Int { 1 }
  public func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? { nil }
  public func tableView(_ tableView: UITableView, canMoveRowAt indexPath: IndexPath) -> Bool { false }
  public func tableView(_ tableView: UITableView, moveRowAt source: IndexPath, to destination: IndexPath) {}
}

@MainActor public protocol UITableViewDelegate: NSObjectProtocol {
  func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath)
  func tableView(_ tableView: UITableView, willDisplay cell: UITableViewCell, forRowAt indexPath: IndexPath)
  func tableView(_ tableView: UITableView, viewForHeaderInSection section: Int) -> UIView?
}

@MainActor open class UITableView: UIScrollView {
  public enum RowAnimation: Sendable {
    case automatic, none
  }

  open weak var dataSource: (any UITableViewDataSource)?
  open weak var delegate: (any UITableViewDelegate)?
  open var backgroundView: UIView?
  open var refreshControl: UIRefreshControl?
  private var types: [String: UITableViewCell.Type] = [:]
  package private(set) lazy var contents = ListContents<UITableViewCell, (title: String?, view: UIView?)>(
    sectionCount: { [unowned self] in dataSource?.numberOfSections(in: self) ?? 0 },
    rowCount: { [unowned self] in dataSource?.tableView(self, numberOfRowsInSection: $0) ?? 0 },
    makeCell: { [unowned self] in dataSource?.tableView(self, cellForRowAt: $0) },
    makeHeader: { [unowned self] in
      (dataSource?.tableView(self, titleForHeaderInSection: $0), delegate?.tableView(self, viewForHeaderInSection: $0))
    })

  open var visibleCells: [UITableViewCell] { contents.sections.flatMap(\.cells) }

  open var indexPathsForVisibleRows: [IndexPath]? { contents.visiblePaths(at: contentOffset) }

  open func numberOfRows(inSection section: Int) -> Int { contents.sections[section].cells.count }

  open func rectForRow(at indexPath: IndexPath) -> CGRect { contents.frame(at: indexPath) }

  open func headerView(forSection section: Int) -> UITableViewHeaderFooterView? {
    contents.sections[section].header.view as? UITableViewHeaderFooterView
  }

  open func register(_ cellClass: AnyClass?, forCellReuseIdentifier identifier: String) {
    types[identifier] = cellClass as? UITableViewCell.Type
  }

  open func dequeueReusableCell(withIdentifier identifier: String, for indexPath: IndexPath) -> UITableViewCell {
    guard let type = types[identifier] else { preconditionFailure("No cell is registered for \(identifier).") }
    return contents.reusedCell(ofType: type) ?? type.init()
  }

  open func reloadData() { contents.reload() }

  @available(iOS 11, *) open func performBatchUpdates(_ updates: (() -> Void)?, completion: ((Bool) -> Void)? = nil) {
    contents.performBatch(updates)
  }

  open func deleteSections(_ sections: IndexSet, with animation: RowAnimation) {
    contents.batch.sections.removals += sections
  }
  open func insertSections(_ sections: IndexSet, with animation: RowAnimation) {
    contents.batch.sections.inserts += sections
  }
  open func moveSection(_ section: Int, toSection newSection: Int) {
    contents.batch.sections.moves.append((section, newSection))
  }
  open func deleteRows(at paths: [IndexPath], with animation: RowAnimation) { contents.batch.rows.removals += paths }
  open func insertRows(at paths: [IndexPath], with animation: RowAnimation) { contents.batch.rows.inserts += paths }
  open func moveRow(at path: IndexPath, to newPath: IndexPath) { contents.batch.rows.moves.append((path, newPath)) }

  open func reloadSections(_ sections: IndexSet, with animation: RowAnimation) { contents.reload(sections: sections) }
  open func reloadRows(at indexPaths: [IndexPath], with animation: RowAnimation) { contents.reload(rows: indexPaths) }
  @available(iOS 15, *) open func reconfigureRows(at indexPaths: [IndexPath]) { contents.reconfigure(indexPaths) }

  /// Drags a row as the user would, if the data source allows it.
  package func drag(from source: IndexPath, to destination: IndexPath) {
    guard let dataSource, dataSource.tableView(self, canMoveRowAt: source) else { return }
    contents.drag(from: source, to: destination) { dataSource.tableView(self, moveRowAt: source, to: destination) }
  }
}

@MainActor open class UITableViewHeaderFooterView: UIView {}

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
  open func tableView(_ tableView: UITableView, viewForHeaderInSection section: Int) -> UIView? { nil }
}
