/// A collection that can name the rows that differ from an earlier copy without visiting the rest.
@usableFromInline package protocol RowSource {
  associatedtype ID: Hashable
  associatedtype Row: Equatable

  subscript(id id: ID) -> Row? { get }
  func forEachChange(since old: Self, _ body: (ID, Row?) -> Void)
}

/// Stands between a collection and its selected rows, and passes a change on to the changed rows alone.
@MainActor @usableFromInline final class RowIndexNode<Rows: RowSource>: Node {
  @usableFromInline let source: ValueNode<Rows>
  /// The collection as the rows last heard of it.
  @exclusivity(unchecked) @usableFromInline var propagated: Rows
  /// The first attached node for each id.
  @usableFromInline var rows: [Rows.ID: RowNode<Rows>] = [:]
  @usableFromInline let tellChangedRows: @MainActor (RowIndexNode) -> Void
  /// Kept here for all the rows, of which there may be very many.
  @usableFromInline let reread: @MainActor (RowNode<Rows>) -> Bool

  @inlinable init(of source: ValueNode<Rows>) {
    self.source = source
    propagated = source.value
    tellChangedRows = { index in
      let new = index.source.value
      new.forEachChange(since: exchange(&index.propagated, with: new)) { id, row in
        guard let node = index.rows[id] else { return }
        node.catchUp { node.replace(with: row) }
      }
    }
    reread = { $0.replace(with: $0.index.source.value[id: $0.id]) }
    super.init(inputs: [source])
  }

  override var hasDependents: Bool { !rows.isEmpty }

  override var allDependents: [Node] { Array(rows.values) }

  override func tellDependents() {
    tellChangedRows(self)
  }

  override func link() {
    propagated = source.value
    super.link()
  }
}

/// One row of a collection, or `nil` while there is none with that id. It reads the collection and hears from the index.
///
/// Two nodes for one id are made if neither is attached at the time. Then the second to attach hears from the first.
@MainActor @usableFromInline final class RowNode<Rows: RowSource>: ValueNode<Rows.Row?> {
  @usableFromInline let index: RowIndexNode<Rows>
  @usableFromInline let id: Rows.ID

  @inlinable init(_ id: Rows.ID, in index: RowIndexNode<Rows>) {
    self.index = index
    self.id = id
    index.source.refresh()
    super.init(index.source.value[id: id], inputs: index.inputs)
  }

  override func recompute() -> Bool {
    index.reread(self)
  }

  override func link() {
    if let first = index.rows[id] { return first.add(dependent: self) }
    index.rows[id] = self
    index.updateAttachment()
  }

  override func unlink() {
    if let first = index.rows[id], first !== self { return first.remove(dependent: self) }
    index.rows[id] = nil
    index.updateAttachment()
  }
}

extension CurrentValue where Value: RowSource {
  @inlinable package func row(_ id: Value.ID) -> CurrentValue<Value.Row?> {
    // Any key path serves as the key, so long as no selection can have it.
    let index = node.sharedNode(for: \Graph.self) { RowIndexNode(of: node) }
    return CurrentValue<Value.Row?>(index.rows[id] ?? RowNode(id, in: index), handleToken: handleToken)
  }
}
