/// Tells a refresh when it has loaded as far as the reader had got. Distances are from the end at which it starts.
struct ReadersPlace<Element: Identifiable> {
  private let shown: Entities<Element>
  private let direction: ListEnd
  private var distance: Int = 0
  private var hasSeenPlace: Bool = false

  /// With no `id`, the place is where the farthest page begins. It fails if that is the only one.
  init?(at id: Element.ID?, in shown: Entities<Element>, pageSizes: [Int], towards direction: ListEnd) {
    self.shown = shown
    self.direction = direction
    if let distance = id.flatMap(distance(to:)) {
      self.distance = distance
    } else {
      guard pageSizes.count > 1, !shown.isEmpty else { return nil }
      distance = max(shown.count - pageSizes[direction == .next ? pageSizes.count - 1 : 0], 0)
    }
  }

  /// Whether the pages so far cover the place, and as much again as this page beyond it.
  mutating func isCovered(after items: [Element]) -> Bool {
    // The farthest, since an old row that has moved to the top says nothing of how far the page reaches.
    guard let reach = (direction == .next ? items.reversed() : items).compactMap({ distance(to: $0.id) }).first else {
      return hasSeenPlace && !items.isEmpty
    }
    hasSeenPlace = hasSeenPlace || reach >= distance
    return reach >= min(distance + items.count, shown.count - 1)
  }

  private func distance(to id: Element.ID) -> Int? {
    shown.index(of: id).map { direction == .next ? $0 : shown.count - 1 - $0 }
  }
}
