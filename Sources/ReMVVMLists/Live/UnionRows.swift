extension CurrentValueProtocol {
  /// These rows, followed by those of `others` whose ids are not among them.
  ///
  ///     let readFirst = messages.filterRows(\.isRead).unionRows(messages)
  ///
  /// An edit to either takes O(log n) time, and a change to both makes one update.
  public func unionRows<Element: Equatable>(_ others: some CurrentValueProtocol<Entities<Element>>)
    -> CurrentValue<Entities<Element>> where Value == Entities<Element>
  {
    live(with: others.readOnly) { RowUnion() }
  }
}

/// Invariant: the output is `first`, and then `rest`.
struct RowUnion<Element: Identifiable & Equatable>: RowStage {
  private var first: Entities<Element> = Entities()
  private var second: Entities<Element> = Entities()
  /// The rows that only `second` has, under its labels. It is never searched by id, so it has no index.
  private var rest: Entities<Element> = Entities()
  private var output: Entities<Element> = Entities()

  mutating func update(to first: Entities<Element>, with second: Entities<Element>) -> Entities<Element> {
    let limit = 8 + output.count / 8
    let ofFirst = first.difference(since: exchange(&self.first, with: first), limit: limit)
    let ofSecond = second.difference(since: exchange(&self.second, with: second), limit: limit)
    if let ofFirst, let ofSecond { apply(ofFirst, ofSecond) } else { rebuild() }
    return output
  }

  private mutating func rebuild() {
    var boxes: [AnyObject] = []
    var builder = TreeNode.Builder()
    first.rows.forEachBox { boxes.append($1) }
    second.rows.forEachBox { [first] label, box in
      guard !first.contains(id: box.id) else { return }
      boxes.append(box)
      builder.append(box, label: label)
    }
    rest.rows = RowTree(builder)
    output = Entities(labelling: boxes)
  }

  private mutating func apply(_ ofFirst: RowDifference, _ ofSecond: RowDifference) {
    let oldRest = rest
    for row in ofSecond.removed { rest.rows.remove(row.label) }
    for row in ofSecond.changed + ofFirst.added + ofFirst.removed {
      guard let (label, box) = second.find(second.box(row).id) else { continue }
      if first.contains(id: box.id) { rest.rows.remove(label) } else { rest.rows.set(box, for: label) }
    }
    let ofRest = rest.difference(since: oldRest, limit: .max) ?? RowDifference()
    for row in ofFirst.removed + ofRest.removed { output.remove(id: output.box(row).id) }
    for row in ofFirst.added { output.upsert(output.box(row), at: row.position) }
    for row in ofRest.added { output.upsert(output.box(row), at: first.count + row.position) }
    for (_, row) in ofFirst.updated + ofRest.updated { output.upsert(output.box(row), at: 0) }
  }
}
