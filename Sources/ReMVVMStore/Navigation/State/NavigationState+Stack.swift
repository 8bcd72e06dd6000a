extension NavigationState {
  /// Screens that were pushed over one another. It is never empty.
  ///
  /// In a split view the first entry is in the sidebar, and no entry's column comes before that of the entry under it.
  public struct Stack: Identifiable, Equatable {
    /// Its identity, which stays the same when its entries change.
    public let id: NavigationID = NavigationID()
    /// Its entries, from the bottom up.
    public internal(set) var entries: [Entry]
    /// The columns of its split view, or none for a plain stack.
    public let columns: [SplitColumn]
    /// Whether a link has opened in it, or the user has navigated in it during the load.
    var isNewerThanSaved: Bool = false

    package init(_ entries: [Entry], columns: [SplitColumn] = []) {
      self.columns = columns
      self.entries = Self.placing(entries, in: columns)
    }

    /// A tab or the root, which is a split view if its first route says so.
    package init(root entries: [Entry]) {
      let split = entries[0].firstRoute as? any SplitRoute
      self.init(entries, columns: split.map { $0.hasContentColumn ? SplitColumn.allCases : [.sidebar, .detail] } ?? [])
    }

    /// Its topmost entry.
    public var top: Entry { entries[entries.count - 1] }

    /// What a tab is known by.
    package var firstRoute: any Route { entries[0].firstRoute }
  }
}

extension NavigationState.Stack {
  /// Whether nothing has been pushed over the entry in its own column.
  func isTopOfColumn(_ index: Int) -> Bool {
    index == entries.count - 1 || entries[index + 1].column != entries[index].column
  }

  func firstIndex(inColumnOf index: Int) -> Int {
    entries.firstIndex { $0.column == entries[index].column } ?? 0
  }

  /// Pushes `entry` in the column of the entry at `source`. Nothing stays after it.
  mutating func push(_ entry: NavigationState.Entry, from source: Int) {
    entries.replaceSubrange((source + 1)..., with: [entry])
    entries[source + 1].column = entries[source].column
  }

  /// Makes `entry` the first of `column`, unless that is the same screen already. Nothing stays after it.
  mutating func show(_ entry: NavigationState.Entry, in column: SplitColumn, from source: Int) {
    guard columns.contains(column) else { return push(entry, from: source) }
    let start = entries.dropFirst().firstIndex { $0.column ?? column >= column } ?? entries.count
    var entry = entry
    entry.column = column
    entries.replaceSubrange(
      start..., with: [entries[start...].first.flatMap { $0.canStay(for: entry) ? $0 : nil } ?? entry])
  }

  /// At the bottom, an entry that shows the same screen stays.
  mutating func replaceEntries(with new: [NavigationState.Entry]) {
    let new = Self.placing(new, in: columns)
    let keptCount = zip(entries, new).prefix { $0.canStay(for: $1) }.count
    entries.replaceSubrange(keptCount..., with: new[keptCount...])
  }

  /// Replaces the column of the entry at `source`, and empties later ones. A flow goes on from the first new screen that it
  /// registers.
  @MainActor mutating func replaceColumn(at source: Int, with new: [NavigationState.Entry], among screens: LiveEntries)
  {
    var new = new
    for index in new.indices { new[index].column = entries[source].column }
    let start = firstIndex(inColumnOf: source)
    let keptCount = zip(entries[start...], new).prefix { $0.canStay(for: $1) }.count
    var flows = entries[(start + keptCount)...].flatMap(screens.flowsStarting)
    for index in keptCount..<new.count {
      guard let last = flows.lastIndex(where: { screens[$0.id]?.flowRegisters(new[index].route) == true }) else {
        continue
      }
      new[index].flows = Array(flows[...last])
      flows.removeSubrange(...last)
    }
    if !new.isEmpty { entries.replaceSubrange((start + keptCount)..., with: new[keptCount...]) }
  }

  @MainActor mutating func replace(at index: Int, with entry: NavigationState.Entry, among screens: LiveEntries) {
    let old = exchange(&entries[index], with: entry)
    entries[index].column = old.column
    entries[index].flows = screens.flowsStarting(at: old)
  }

  /// Returns `false`, and changes nothing, if no screen is above it or the sidebar would be empty.
  @MainActor mutating func removeFromUnderOthers(at index: Int, among screens: LiveEntries) -> Bool {
    guard index < entries.count - 1, index > 0 || !isTopOfColumn(0) else { return false }
    let old = entries.remove(at: index)
    entries[index].flows.insert(contentsOf: screens.flowsStarting(at: old), at: 0)
    return true
  }

  /// An entry with no column takes the next one, as the screens of a link or of a phone's saved stack do.
  private static func placing(_ entries: [NavigationState.Entry], in columns: [SplitColumn]) -> [NavigationState.Entry]
  {
    var entries = entries
    var previous: SplitColumn?
    for index in entries.indices {
      if let last = previous {
        let wanted = entries[index].column ?? columns.first { $0 > last } ?? last
        previous = columns.contains(wanted) ? max(wanted, last) : last
      } else {
        previous = columns.first
      }
      entries[index].column = previous
    }
    return entries
  }
}

extension NavigationState.Entry {
  /// Whether it can stay in place of `new`. A flow that has moved on from its first screen still answers to its route.
  fileprivate func canStay(for new: Self) -> Bool {
    column == new.column && (route.isEqual(to: new.route) || (new.flows.isEmpty && firstRoute.isEqual(to: new.route)))
  }
}
