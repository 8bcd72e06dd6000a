extension Snapshot {
  /// The changes that turn this snapshot into `new` when they are applied in order. It takes linear time, but skips
  /// the rows that the two share.
  ///
  /// With `forReplay`, this snapshot may come from another build: types with fields are compared by their fields alone,
  /// and a value that either redacts is not compared.
  func changes(to new: Snapshot, forReplay: Bool = false) -> [Change] {
    var comparison = Comparison(isForReplay: forReplay)
    comparison.compare(self, new)
    return comparison.changes
  }
}

private struct Comparison {
  let isForReplay: Bool
  var path: [Change.PathComponent] = []
  var changes: [Change] = []

  mutating func compare(_ old: Snapshot, _ new: Snapshot) {
    guard old != new else { return }
    // Whether there is a value at all is not a secret.
    if isForReplay, old.isRedacted || new.isRedacted, old.text != "nil", new.text != "nil" { return }
    switch (old.kind, new.kind) {
    case (.list, .list): compareLists(old, new)
    case (.keyed, .keyed) where old.text == new.text || isRename(old.text, new.text): compareFields(old, new)
    default: changes.append(Change(path: path, old: old, new: new))
    }
  }

  private func isRename(_ old: String, _ new: String) -> Bool {
    isForReplay && !old.hasPrefix(".") && !new.hasPrefix(".")
  }

  private mutating func compare(_ old: Snapshot?, _ new: Snapshot?, at component: Change.PathComponent) {
    path.append(component)
    if let old, let new { compare(old, new) } else { changes.append(Change(path: path, old: old, new: new)) }
    path.removeLast()
  }

  private mutating func compareFields(_ old: Snapshot, _ new: Snapshot) {
    let countBefore = changes.count
    var unmatched = Dictionary(uniqueKeysWithValues: zip(new.keys, new.children))
    for (key, value) in zip(old.keys, old.children) {
      compare(value, unmatched.removeValue(forKey: key), at: .key(key))
    }
    for key in new.keys where unmatched[key] != nil { compare(nil, unmatched[key], at: .key(key)) }
    // A redacted key has changed, and no path can name it.
    if changes.count == countBefore, old.fingerprint != new.fingerprint {
      changes.append(Change(path: path, old: old, new: new))
    }
  }

  private mutating func compareLists(_ old: Snapshot, _ new: Snapshot) {
    guard let oldRows = old.rows, let newRows = new.rows else { return align(old.children[...], new.children[...]) }
    for hunk in newRows.hunks(since: oldRows) {
      align(oldRows[hunk.old][...], newRows[hunk.new][...], offset: hunk.new.lowerBound)
    }
  }

  /// Aligns the lists on their equal elements, so that one insertion is one change.
  ///
  /// It is greedy, to stay linear, so the result is correct but not always the shortest. Each round consumes the first
  /// element of `old` (a removal), of `new` (an insertion), or of both (an edit). The changes so far have produced
  /// all of `new` before `new.startIndex`, so that, plus `offset`, is the position of the next change.
  private mutating func align(_ old: ArraySlice<Snapshot>, _ new: ArraySlice<Snapshot>, offset: Int = 0) {
    let start = zip(old, new).prefix(while: ==).count
    let end = zip(old.dropFirst(start).reversed(), new.dropFirst(start).reversed()).prefix(while: ==).count
    var old = old.dropFirst(start).dropLast(end)
    var new = new.dropFirst(start).dropLast(end)
    let inOld = Set(old)
    let inNew = Set(new)

    while !old.isEmpty || !new.isEmpty {
      let component = Change.PathComponent.index(offset + new.startIndex)
      var takesOld = !old.isEmpty
      var takesNew = !new.isEmpty
      if let left = old.first, let right = new.first, left != right {
        switch (inNew.contains(left), inOld.contains(right)) {
        // Only one of the two occurs in the other list, so the other one was removed or inserted.
        case (false, true): takesNew = false
        case (true, false): takesOld = false
        // Both occur in the other list. Looking one ahead finds a single element that has moved.
        case (true, true) where old.dropFirst().first == right: takesNew = false
        case (true, true) where new.dropFirst().first == left: takesOld = false
        default: break
        }
      }
      compare(takesOld ? old.popFirst() : nil, takesNew ? new.popFirst() : nil, at: component)
    }
  }
}
