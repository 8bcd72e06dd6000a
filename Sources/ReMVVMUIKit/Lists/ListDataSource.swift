#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// What a data source needs to know of a binding, whatever its rows are.
  @MainActor protocol ListContent {
    var sectionCount: Int { get }
    var canMoveRows: Bool { get }
    func rowCount(inSection section: Int) -> Int
    func title(ofSection section: Int) -> String?
    func header(ofSection section: Int) -> ViewContent?
    func cell(at path: IndexPath) -> ViewContent
    func userDidMoveRow(from source: IndexPath, to destination: IndexPath)
  }

  /// The data source of a bound table or collection view. It is not generic, so that Objective-C sees the methods in
  /// its extensions.
  @MainActor final class ListDataSource: NSObject {
    private static let sources = AssociatedObject<ListDataSource>()

    private let content: any ListContent
    private var registered: Set<String> = []

    private init(_ content: any ListContent) {
      self.content = content
    }

    /// Makes a data source that `list` retains. Its `dataSource` is weak, and it may stay visible after the binding
    /// ends.
    static func install(for content: any ListContent, in list: some ListView) {
      let source = ListDataSource(content)
      sources[list] = source
      list.setDataSource(to: source)
      list.reloadData()
    }

    /// The reuse identifier for a class, which is registered when it is first needed. One class may be of two kinds.
    private func identifier(for type: AnyClass, kind: String = "cell", register: (String) -> Void) -> String {
      let identifier = "ReMVVM.\(kind).\(UInt(bitPattern: ObjectIdentifier(type)))"
      if registered.insert(identifier).inserted { register(identifier) }
      return identifier
    }
  }

  // The conformances stay in this file. In another, a static linker could drop them.

  extension ListDataSource: UITableViewDataSource {
    func numberOfSections(in tableView: UITableView) -> Int { content.sectionCount }

    func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int {
      content.rowCount(inSection: section)
    }

    func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
      let row = content.cell(at: indexPath)
      let identifier = identifier(for: row.type) { tableView.register(row.type, forCellReuseIdentifier: $0) }
      let cell = tableView.dequeueReusableCell(withIdentifier: identifier, for: indexPath)
      row.configure(cell)
      return cell
    }

    func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? {
      content.title(ofSection: section)
    }

    func tableView(_ tableView: UITableView, canMoveRowAt indexPath: IndexPath) -> Bool { content.canMoveRows }

    func tableView(_ tableView: UITableView, moveRowAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath) {
      content.userDidMoveRow(from: sourceIndexPath, to: destinationIndexPath)
    }
  }

  extension ListDataSource: UICollectionViewDataSource {
    func numberOfSections(in collectionView: UICollectionView) -> Int { content.sectionCount }

    func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int {
      content.rowCount(inSection: section)
    }

    func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
    {
      let row = content.cell(at: indexPath)
      let identifier = identifier(for: row.type) { collectionView.register(row.type, forCellWithReuseIdentifier: $0) }
      let cell = collectionView.dequeueReusableCell(withReuseIdentifier: identifier, for: indexPath)
      row.configure(cell)
      return cell
    }

    func collectionView(
      _ collectionView: UICollectionView, viewForSupplementaryElementOfKind kind: String, at indexPath: IndexPath
    ) -> UICollectionReusableView {
      guard kind == UICollectionView.elementKindSectionHeader, let header = content.header(ofSection: indexPath.section)
      else {
        fatalError(
          "The layout asks for a view of the kind \(kind), but a bound collection view has only the headers that "
            + "`bindSections` is given. Pass `header:`, or keep your own data source and call `apply`.")
      }
      let identifier = identifier(for: header.type, kind: kind) {
        collectionView.register(header.type, forSupplementaryViewOfKind: kind, withReuseIdentifier: $0)
      }
      let view = collectionView.dequeueReusableSupplementaryView(
        ofKind: kind, withReuseIdentifier: identifier, for: indexPath)
      header.configure(view)
      return view
    }

    func collectionView(_ collectionView: UICollectionView, canMoveItemAt indexPath: IndexPath) -> Bool {
      content.canMoveRows
    }

    func collectionView(
      _ collectionView: UICollectionView, moveItemAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath
    ) {
      content.userDidMoveRow(from: sourceIndexPath, to: destinationIndexPath)
    }
  }
#endif
