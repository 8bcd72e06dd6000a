// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UICollectionViewDataSource: NSObjectProtocol {
  func numberOfSections(in collectionView: UICollectionView) -> Int
  func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int
  func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
  func collectionView(
    _ collectionView: UICollectionView, viewForSupplementaryElementOfKind kind: String, at indexPath: IndexPath
  ) -> UICollectionReusableView
  func collectionView(_ collectionView: UICollectionView, canMoveItemAt indexPath: IndexPath) -> Bool
  func collectionView(
    _ collectionView: UICollectionView, moveItemAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath)
}

@MainActor open class UICollectionViewLayoutAttributes: NSObject {
  open var frame = CGRect.zero
}

@MainActor open class UICollectionView: UIScrollView {
  public static let elementKindSectionHeader = "UICollectionElementKindSectionHeader"

  open weak var dataSource: (any UICollectionViewDataSource)?
  /// Stands for a layout that has headers.
  package var hasHeaders = false
  private var types: [String: UICollectionReusableView.Type] = [:]
  package private(set) lazy var contents = ListContents<UICollectionViewCell, UICollectionReusableView?>(
    sectionCount: { [unowned self] in dataSource?.numberOfSections(in: self) ?? 0 },
    rowCount: { [unowned self] in dataSource?.collectionView(self, numberOfItemsInSection: $0) ?? 0 },
    makeCell: { [unowned self] in dataSource?.collectionView(self, cellForItemAt: $0) },
    makeHeader: { [unowned self] in
      guard hasHeaders else { return nil }
      return dataSource?.collectionView(
        self, viewForSupplementaryElementOfKind: Self.elementKindSectionHeader, at: IndexPath(item: 0, section: $0))
    })

  open var visibleCells: [UICollectionViewCell] { contents.sections.flatMap(\.cells) }

  open var indexPathsForVisibleItems: [IndexPath] { contents.visiblePaths(at: contentOffset).reversed() }

  open func numberOfItems(inSection section: Int) -> Int { contents.sections[section].cells.count }

  open func layoutAttributesForItem(at indexPath: IndexPath) -> UICollectionViewLayoutAttributes? {
    let attributes = UICollectionViewLayoutAttributes()
    attributes.frame = contents.frame(at: indexPath)
    return attributes
  }

  open func supplementaryView(forElementKind kind: String, at indexPath: IndexPath) -> UICollectionReusableView? {
    contents.sections[indexPath.section].header
  }

  open func register(_ cellClass: AnyClass?, forCellWithReuseIdentifier identifier: String) {
    types[identifier] = cellClass as? UICollectionViewCell.Type
  }

  open func register(_ viewClass: AnyClass?, forSupplementaryViewOfKind kind: String, withReuseIdentifier id: String) {
    types[kind + id] = viewClass as? UICollectionReusableView.Type
  }

  open func dequeueReusableCell(withReuseIdentifier identifier: String, for path: IndexPath) -> UICollectionViewCell {
    guard let type = types[identifier] as? UICollectionViewCell.Type else {
      preconditionFailure("No cell is registered for \(identifier).")
    }
    return contents.reusedCell(ofType: type) ?? type.init()
  }

  open func dequeueReusableSupplementaryView(
    ofKind kind: String, withReuseIdentifier identifier: String, for indexPath: IndexPath
  ) -> UICollectionReusableView {
    guard let type = types[kind + identifier] else { preconditionFailure("No view is registered for \(identifier).") }
    return type.init()
  }

  open func reloadData() { contents.reload() }

  open func performBatchUpdates(_ updates: (() -> Void)?, completion: ((Bool) -> Void)? = nil) {
    contents.performBatch(updates)
  }

  open func deleteSections(_ sections: IndexSet) { contents.batch.sections.removals += sections }
  open func insertSections(_ sections: IndexSet) { contents.batch.sections.inserts += sections }
  open func moveSection(_ section: Int, toSection newSection: Int) {
    contents.batch.sections.moves.append((section, newSection))
  }
  open func deleteItems(at indexPaths: [IndexPath]) { contents.batch.rows.removals += indexPaths }
  open func insertItems(at indexPaths: [IndexPath]) { contents.batch.rows.inserts += indexPaths }
  open func moveItem(at path: IndexPath, to newPath: IndexPath) { contents.batch.rows.moves.append((path, newPath)) }

  open func reloadSections(_ sections: IndexSet) { contents.reload(sections: sections) }
  open func reloadItems(at indexPaths: [IndexPath]) { contents.reload(rows: indexPaths) }
  @available(iOS 15, *) open func reconfigureItems(at indexPaths: [IndexPath]) { contents.reconfigure(indexPaths) }

  /// Drags an item as the user would, if the data source allows it.
  package func drag(from source: IndexPath, to destination: IndexPath) {
    guard let dataSource, dataSource.collectionView(self, canMoveItemAt: source) else { return }
    contents.drag(from: source, to: destination) {
      dataSource.collectionView(self, moveItemAt: source, to: destination)
    }
  }
}

@MainActor open class UICollectionReusableView: UIView {
  public required init() { super.init(frame: .zero) }
  public required init?(coder: NSCoder) { nil }
}

@MainActor open class UICollectionViewCell: UICollectionReusableView {}
