// Order is kept by list labelling (the order-maintenance problem): each row has an integer label, and rows are sorted
// by label.
//
// Invariants, which hold between edits:
//
// - Labels are unique, and lie strictly between 0 and 2^labelBits. A row's position is its label's rank in `rows`.
// - `labels` has an entry for each row, from the hash of its id to its label. It may have more: a live list that keeps
//   its input's labels shares its input's index too. Hashes may also collide, so a lookup checks each candidate's id.
// - A label is not an identity. Moving, sorting or inserting nearby can change it, and it can then be reused for
//   another row. So a comparison of two collections must check ids as well as labels.
//
// A new row takes a label between those of its neighbours, so no other row changes. When there is no free label between
// them, the rows in the smallest sparse range around them are relabelled at even intervals. A range of 16^k labels is
// sparse if it holds fewer than 4^k rows, so afterwards each sixteenth of it holds at most about a quarter of its own
// limit. For any pattern of insertions, each one thus costs, amortised, a few new labels at each of at most 15 sizes of
// range.
extension Entities {
  @usableFromInline typealias Box = RowBox<Element>

  @inlinable static var labelBits: UInt8 { 60 }

  @inlinable static var firstLabel: UInt64 { 1 << (labelBits - 1) }

  /// The distance between rows added at either end.
  @inlinable static var spacing: UInt64 { 1 << 29 }

  @inlinable static func hash(_ id: Element.ID) -> UInt64 { UInt64(truncatingIfNeeded: id.hashValue) }

  @inlinable init(rows: RowTree<Element>, labels: LabelIndex) {
    self.rows = rows
    self.labels = labels
  }

  /// Makes an index for rows that have their labels.
  @inlinable init(indexing rows: RowTree<Element>) {
    var pairs = LabelIndex.Leaf()
    pairs.reserveCapacity(rows.count)
    rows.forEachBox { pairs.append((hash: Self.hash($1.element.id), label: $0)) }
    self.init(rows: rows, labels: LabelIndex(pairs))
  }

  /// Some of `input`'s rows, under its labels. They share its index, unless they are so few that it would outweigh them.
  ///
  /// - Parameter old: An earlier such selection, whose index then needs only the difference.
  init(_ rows: RowTree<Element>, outOf input: Entities, after old: Entities) {
    if input.labels.count <= 8 * rows.count + 64 {
      self.init(rows: rows, labels: input.labels)
    } else if old.isEmpty || old.labels.count > 16 * rows.count + 128 {
      self.init(indexing: rows)
    } else {
      var labels = old.labels
      rows.compare(with: old.rows) { label, before, after, _ in
        guard before?.id != after?.id else { return true }
        if let before { labels.replace((hash: Self.hash(before.id), label: label), withLabel: nil) }
        if let after { labels.insert((hash: Self.hash(after.id), label: label)) }
        return true
      }
      self.init(rows: rows, labels: labels)
    }
  }

  /// Labels and indexes rows. It does not check that their ids differ.
  @inlinable init(labelling boxes: [AnyObject]) {
    var builder = TreeNode.Builder()
    for box in boxes { builder.append(box, label: Self.firstLabel + UInt64(builder.count) * Self.spacing) }
    self.init(indexing: RowTree(builder))
  }

  /// The label and row for an id.
  @inlinable func find(_ id: Element.ID, hash: UInt64) -> (label: UInt64, box: Box)? {
    for pair in labels.leaf(for: hash) where pair.hash == hash {
      if let box = rows[pair.label], box.element.id == id { return (pair.label, box) }
    }
    return nil
  }

  @inlinable func find(_ id: Element.ID) -> (label: UInt64, box: Box)? { find(id, hash: Self.hash(id)) }

  /// Takes out the row with an id, to be edited. It descends the tree once, where `find` and then an edit would twice.
  @inlinable mutating func take(_ id: Element.ID, hash: UInt64) -> (Element?, RowTree<Element>.Vacancy)? {
    for pair in labels.leaf(for: hash) where pair.hash == hash {
      if let taken = rows.take(pair.label, if: { $0.id == id }) { return taken }
    }
    return nil
  }

  /// Adds a row whose id is absent, under an unused label.
  @inlinable mutating func add(_ box: Box, label: UInt64, hash: UInt64) {
    rows.set(box, for: label)
    labels.insert((hash: hash, label: label))
    // A list that is filtered and added to in turn would keep every id that it ever had.
    if labels.count.nonzeroBitCount == 1, labels.count > 4 * rows.count { self = Entities(indexing: rows) }
  }

  /// Adds a row whose id is absent, at a position in `0...count`.
  @inlinable mutating func add(_ box: Box, at position: Int, hash: UInt64) {
    add(box, label: makeLabel(at: position), hash: hash)
  }

  @inlinable mutating func remove(label: UInt64, hash: UInt64) {
    labels.replace((hash: hash, label: label), withLabel: nil)
    rows.remove(label)
  }

  /// Returns an unused label that sorts at `position`. It may relabel nearby rows to make room.
  @inlinable mutating func makeLabel(at position: Int) -> UInt64 {
    if rows.count == 0 { return Self.firstLabel }
    let lower = position == 0 ? 0 : rows.label(at: position - 1)
    let upper = position == count ? 1 << Self.labelBits : rows.label(at: position)
    let half = (upper - lower) / 2
    if half == 0 {
      spreadLabels(around: position == 0 ? upper : lower)
      return makeLabel(at: position)
    }
    if position == 0 { return upper - Swift.min(half, Self.spacing) }
    return lower + (position == count ? Swift.min(half, Self.spacing) : half)
  }

  /// Relabels, at even intervals, the rows in the smallest sparse range that contains `label`.
  @inlinable mutating func spreadLabels(around label: UInt64) {
    for bits in stride(from: 4, through: Self.labelBits, by: 4) {
      let size: UInt64 = 1 << bits
      var next = label & ~(size - 1)
      let ranks = rows.rank(of: next)..<rows.rank(of: next + size)
      guard ranks.count < 1 << (bits / 2) || bits == Self.labelBits else { continue }
      // Move the index out of `self`, because the closure changes it while `self.rows` is being changed.
      var index = exchange(&labels, with: LabelIndex())
      rows.relabel(ranks) { old, element in
        next += size / UInt64(ranks.count + 1)
        index.replace((hash: Self.hash(element.id), label: old), withLabel: next)
        return next
      }
      labels = index
      return
    }
  }
}
