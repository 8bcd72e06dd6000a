// Order is kept by list labelling (the order-maintenance problem): each row has an integer label, and rows are sorted
// by label.
//
// Invariants, which hold between edits:
//
// - Labels are unique, and lie strictly between 0 and 2^labelBits. A row's position is its label's rank in `rows`.
// - `labels` has exactly one entry for each row, from the hash of its id to its label. Hashes may collide, so a lookup
//   checks the id of each candidate row.
// - A label is not an identity. Moving, sorting or inserting nearby can change it, and it can then be reused for
//   another row. So a comparison of two collections must check ids as well as labels.
//
// A new row takes a label between those of its neighbours, so no other row changes. When there is no free label between
// them, the rows in the smallest sparse range around them are relabelled at even intervals. A range of 16^k labels is
// sparse if it holds fewer than 4^k rows, so afterwards each sixteenth of it holds at most about a quarter of its own
// limit. For any pattern of insertions, each one thus costs, amortised, a few new labels at each of at most 15 sizes of
// range.
extension Entities {
  @inlinable
  static var labelBits: UInt8 { 60 }

  @inlinable
  static var firstLabel: UInt64 { 1 << (labelBits - 1) }

  /// The distance between rows added at either end. It puts eight in a leaf, which keeps the copy for one edit small.
  @inlinable
  static var spacing: UInt64 { 1 << 29 }

  @inlinable
  static func hash(_ id: Element.ID) -> UInt64 { UInt64(truncatingIfNeeded: id.hashValue) }

  /// Builds both trees at once, which is several times faster than appending. Returns `nil` if an id is repeated.
  @inlinable
  init?(distinct elements: [Element]) {
    var ids = Set<Element.ID>(minimumCapacity: elements.count)
    var (rows, labels) = (Trie<Element>.Leaf(), Trie<UInt64>.Leaf())
    rows.reserveCapacity(elements.count)
    labels.reserveCapacity(elements.count)
    var label = Self.firstLabel
    for element in elements {
      guard ids.insert(element.id).inserted else { return nil }
      rows.append(.init(label, element))
      labels.append(.init(Self.hash(element.id), label))
      label += Self.spacing
    }
    labels.sort { $0.key < $1.key }
    self.rows = Trie(sorted: rows)
    self.labels = Trie(sorted: labels)
  }

  /// The label and element for an id.
  @inlinable
  func find(_ id: Element.ID, hash: UInt64) -> Trie<Element>.LeafEntry? {
    for entry in labels.leaf(for: hash) where entry.key == hash {
      let label = entry.value
      let leaf = rows.leaf(for: label)
      let row = leaf[Trie<Element>.rank(of: label, in: leaf)]
      if row.value.id == id { return row }
    }
    return nil
  }

  /// Replaces one label stored under `hash`, or removes it if `newLabel` is `nil`. The label must be present.
  @inlinable
  mutating func replaceLabel(_ label: UInt64, with newLabel: UInt64?, hash: UInt64) {
    labels.edit(leafFor: hash) { leaf in
      var slot = 0
      while leaf[slot].key != hash || leaf[slot].value != label { slot += 1 }
      if let newLabel { leaf[slot].value = newLabel } else { leaf.remove(at: slot) }
    }
  }

  /// Returns an unused label that sorts at `position`. It may relabel nearby rows to make room.
  @inlinable
  mutating func makeLabel(at position: Int) -> UInt64 {
    if rows.count == 0 { return Self.firstLabel }
    let lower = position == 0 ? 0 : rows.entry(at: position - 1).key
    let upper = position == count ? 1 << Self.labelBits : rows.entry(at: position).key
    let half = (upper - lower) / 2
    if half == 0 {
      spreadLabels(around: position == 0 ? upper : lower)
      return makeLabel(at: position)
    }
    if position == 0 { return upper - Swift.min(half, Self.spacing) }
    return lower + (position == count ? Swift.min(half, Self.spacing) : half)
  }

  /// Relabels, at even intervals, the rows in the smallest sparse range that contains `label`.
  @inlinable
  mutating func spreadLabels(around label: UInt64) {
    for bits in stride(from: 4, through: Self.labelBits, by: 4) {
      let size: UInt64 = 1 << bits
      var next = label & ~(size - 1)
      let rowCount = UInt64(rows.rank(of: next + size) - rows.rank(of: next))
      guard rowCount < 1 << (bits / 2) || bits == Self.labelBits else { continue }
      // Move the tree out of `self`, because the closure mutates `self` while the tree is being edited.
      var spread = Trie<Element>()
      swap(&spread, &rows)
      spread.rekey(around: label, bits: bits) { row in
        next += size / (rowCount + 1)
        replaceLabel(row.key, with: next, hash: Self.hash(row.value.id))
        return next
      }
      rows = spread
      return
    }
  }
}
