/// A collection that can name the rows that differ from an earlier copy without visiting the rest.
@usableFromInline package protocol RowSource {
  associatedtype ID: Hashable
  associatedtype Row: Equatable

  subscript(id id: ID) -> Row? { get }
  func forEachChange(since old: Self, _ body: (ID, Row?) -> Void)
}

/// Sits between a collection and its selected rows, and passes a change on to the changed rows alone.
@MainActor @usableFromInline final class RowIndexNode<Rows: RowSource>: Node {
  /// Safe: `inputs` retains it.
  @usableFromInline unowned(unsafe) let source: ValueNode<Rows>
  /// The collection whose changes were last passed on, while the index is attached.
  @usableFromInline var propagated: Rows?
  /// The first attached node for each id.
  @usableFromInline var rows: [Rows.ID: RowNode<Rows>] = [:]
  /// Rows that read the source before its change was propagated. If that change is undone first, the difference from
  /// `propagated` will not include them, so they are visited anyway.
  @usableFromInline var rowsAhead: [Rows.ID] = []
  /// Some keys of `rows`. Finding the first key of a dictionary that has been emptied from the front takes a scan.
  private var sampleIDs: [Rows.ID] = []
  /// The last `anyDependent`, for as long as it is in `rows`.
  fileprivate var sample: Node?
  @usableFromInline let findChangedRows: @MainActor (RowIndexNode) -> [Node?]
  // Kept here for all the rows, of which there may be very many.
  @usableFromInline let computeRow: @MainActor (RowNode<Rows>) -> Void
  @usableFromInline let makeRowDelivery: @MainActor (RowNode<Rows>) -> Delivery

  @inlinable init(of source: ValueNode<Rows>) {
    self.source = source
    findChangedRows = { $0.updateChangedRows() }
    computeRow = { $0.storeComparing($0.index.source.value[id: $0.id]) }
    makeRowDelivery = { ValueDelivery(of: $0) }
    super.init(inputs: [source])
  }

  /// Returns the rows to visit.
  @inlinable func updateChangedRows() -> [Node?] {
    guard propagated != nil, let old = exchange(&propagated, with: source.value) else { return [] }
    var changed: [Node?] = exchange(&rowsAhead, with: []).map { rows[$0] }
    source.value.forEachChange(since: old) { id, _ in if let node = rows[id] { changed.append(node) } }
    return changed
  }

  /// Call when an attached row has taken its value from the source by itself.
  fileprivate func noteRead(of id: Rows.ID) {
    if isAttached, !hasPropagatedEverything { rowsAhead.append(id) }
  }

  private var hasPropagatedEverything: Bool { computedAt >= source.changedAt && attachment != .changed }

  /// The rows share this array rather than allocating one each.
  @usableFromInline var sharedInputs: [Node] { inputs }

  override var hasDependents: Bool { !rows.isEmpty }

  override var allDependents: [Node?] { rows.values.map { $0 } }

  override var anyDependent: Node? {
    while sample == nil, !rows.isEmpty {
      if sampleIDs.isEmpty { sampleIDs = Array(rows.keys.prefix(64)) }
      sample = rows[sampleIDs.removeLast()]
    }
    return sample
  }

  override func dependentsAffectedByChange() -> [Node?] { findChangedRows(self) }

  /// Takes the equal collection too, or the next change would be compared with one that shares no storage with it.
  override func inputWasReplacedSilently() {
    guard hasPropagatedEverything else { return }
    extendLifetime(exchange(&propagated, with: source.value))
  }

  override func link(upstream: inout [Node]) {
    super.link(upstream: &upstream)
    source.dependents?.rowIndex = self
    computedAt = Graph.version
    if source.isUpToDate { checkedAt = Graph.epoch }
    propagated = source.value
  }

  override func unlink(upstream: inout [Node]) {
    source.dependents?.rowIndex = nil
    super.unlink(upstream: &upstream)
    extendLifetime(propagated.take())
  }
}

/// One row of a collection, or `nil` while there is none with that id.
///
/// Its input is the collection, but it attaches to the index. Two nodes are made for one id if neither is attached at the
/// time. Then the second attaches to the first.
@MainActor @usableFromInline final class RowNode<Rows: RowSource>: ValueNode<Rows.Row?> {
  @usableFromInline let index: RowIndexNode<Rows>
  @usableFromInline let id: Rows.ID

  @inlinable init(_ id: Rows.ID, in index: RowIndexNode<Rows>) {
    self.index = index
    self.id = id
    super.init(inputs: index.sharedInputs) { index.source.value[id: id] }
  }

  override func recompute() {
    if isAttached { index.noteRead(of: id) }
    index.computeRow(self)
  }

  override var place: (owner: AnyObject, key: AnyHashable)? { (inputs[0], id) }

  override func makeDelivery() -> Delivery? { index.makeRowDelivery(self) }

  override func link(upstream: inout [Node]) {
    if let first = index.rows[id] { return first.add(dependent: self) }
    index.rows[id] = self
    index.noteRead(of: id)
    upstream.append(index)
  }

  override func unlink(upstream: inout [Node]) {
    if let first = index.rows[id], first !== self {
      first.remove(dependent: self)
      upstream.append(first)
    } else {
      index.rows[id] = nil
      if index.sample === self { index.sample = nil }
      upstream.append(index)
    }
  }
}

extension CurrentValue where Value: RowSource {
  @inlinable package func row(_ id: Value.ID) -> CurrentValue<Value.Row?> {
    // Any key path serves as the key, so long as no selection can have it.
    let index = node.sharedNode(for: \Never.self) { RowIndexNode(of: node) }
    return CurrentValue<Value.Row?>(index.rows[id] ?? RowNode(id, in: index), handleToken: handleToken)
  }
}
