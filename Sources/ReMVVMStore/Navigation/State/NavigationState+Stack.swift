extension NavigationState {
  /// Screens that were pushed over one another. It is never empty.
  ///
  /// In a split view the first entry is in the sidebar, and no entry's column comes before that of the entry under it.
  public struct Stack: Identifiable, Equatable {
    /// Its identity, which stays the same when its entries change.
    public let id: NavigationID
    /// Its entries, from the bottom up.
    public internal(set) var entries: [Entry]
    /// The columns of its split view, or none for a plain stack.
    public let columns: [SplitColumn]

    @MainActor package init(_ entries: [Entry], columns: [SplitColumn] = []) {
      id = NavigationID()
      self.columns = columns
      self.entries = Self.placing(entries, in: columns)
    }

    /// A tab or the root, which is a split view if its first route says so.
    @MainActor package init(root entries: [Entry]) {
      let split = entries[0].firstRoute as? any SplitRoute
      self.init(entries, columns: split.map { $0.hasContentColumn ? SplitColumn.all : [.sidebar, .detail] } ?? [])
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

  /// Pushes `entry` in the column of the entry at `source` or, if it names one of the stack's columns, shows it there.
  /// Either way, nothing stays after it.
  mutating func push(_ entry: NavigationState.Entry, from source: Int) {
    var entry = entry
    guard let column = entry.column, columns.contains(column) else {
      entry.column = entries[source].column
      return entries.replaceSubrange((source + 1)..., with: [entry])
    }
    let start = entries.dropFirst().firstIndex { $0.column ?? column >= column } ?? entries.count
    let isShown = start < entries.count && entries[start].column == column && entries[start].isSameScreen(as: entry)
    if isShown { entries.removeSubrange((start + 1)...) } else { entries.replaceSubrange(start..., with: [entry]) }
  }

  /// An entry that the stack has stays wherever `new` puts it. At the bottom, so does one whose route is equal.
  ///
  /// Whatever middleware has done to the request, no id is placed twice, and a flow does not get its first screen back.
  mutating func replaceEntries(with new: [NavigationState.Entry]) {
    let current = Dictionary(entries.flatMap { $0.flows + [$0] }.map { ($0.id, $0) }) { first, _ in first }
    let (named, flows) = (Set(new.map(\.id)), Set(entries.flatMap(\.flows).map(\.id)))
    var placed: Set<NavigationID> = []
    func place(_ entry: NavigationState.Entry) -> NavigationState.Entry? {
      placed.insert(entry.id).inserted ? current[entry.id] ?? (entry.isKept ? nil : entry) : nil
    }

    var (result, isAtBottom) = ([NavigationState.Entry](), true)
    for requested in Self.placing(new, in: columns) where !flows.contains(requested.id) {
      guard var entry = place(requested) else { continue }
      let old = isAtBottom && result.count < entries.count ? entries[result.count] : nil
      if let old, !named.contains(old.id), current[entry.id] == nil, old.column == entry.column,
        old.isSameScreen(as: entry)
      {
        placed.formUnion(old.flows.map(\.id) + [old.id])
        result.append(old)
        continue
      }
      isAtBottom = old?.id == entry.id
      entry.flows = requested.flows.compactMap(place)
      for index in entry.flows.indices { entry.flows[index].flows = [] }
      result.append(entry)
    }
    if !result.isEmpty { entries = Self.placing(result, in: columns) }
  }

  /// An entry with no column takes the next one, as the screens of a link or of a phone's saved stack do.
  private static func placing(_ entries: [NavigationState.Entry], in columns: [SplitColumn]) -> [NavigationState.Entry]
  {
    var (entries, previous) = (entries, SplitColumn?.none)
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
  fileprivate func isSameScreen(as new: Self) -> Bool {
    route.isEqual(to: new.route) || (new.flows.isEmpty && !flows.isEmpty && firstRoute.isEqual(to: new.route))
  }
}
