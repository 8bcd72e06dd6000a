/// A node in a tree of lifetimes. Every subscription, timer, task and clean-up is one.
///
/// Children form a linked list, so that one joins and leaves in constant time. The links are strong both ways, and
/// ending breaks them. No other code runs while a property is accessed, so exclusivity needs no checks.
@MainActor @usableFromInline package final class Scope {
  @usableFromInline let tree: LifetimeTree
  @exclusivity(unchecked) private var newestChild: Scope?
  @exclusivity(unchecked) private var older: Scope?
  /// Whoever links to this scope: the next newer sibling, or the parent of the newest.
  @exclusivity(unchecked) private var holder: Scope?
  @exclusivity(unchecked) private var cleanUp: (@MainActor () -> Void)?
  @exclusivity(unchecked) @usableFromInline var hasEnded = false

  init(tree: LifetimeTree) {
    self.tree = tree
  }

  @inlinable package var isEnded: Bool { hasEnded || tree.isRootDeallocated }
  @usableFromInline package var clock: AppClock { tree.clock }
  var hasChildren: Bool { newestChild != nil }

  /// Adds a child. If this scope has ended, so has the child, and `cleanUp` has run.
  @discardableResult
  @usableFromInline package func child(onEnd cleanUp: (@MainActor () -> Void)? = nil) -> Scope {
    let child = Scope(tree: tree)
    if isEnded {
      child.hasEnded = true
      cleanUp?()
    } else {
      child.cleanUp = cleanUp
      child.holder = self
      child.older = exchange(&newestChild, with: child)
      child.older?.holder = child
    }
    return child
  }

  /// Keeps `object` alive until this scope ends.
  @usableFromInline package func keep(_ object: AnyObject) {
    child { withExtendedLifetime(object) {} }
  }

  /// Silences the whole subtree before any clean-up runs, so a clean-up cannot reach a sibling's subscriber.
  @usableFromInline package func end() {
    guard !hasEnded else { return }
    markEnded()
    runCleanUps()
  }

  private func markEnded() {
    hasEnded = true
    var next = newestChild
    while let child = next {
      child.markEnded()
      next = child.older
    }
  }

  private func runCleanUps() {
    leaveParent()
    while let child = newestChild { child.runCleanUps() }
    guard let cleanUp else { return }
    self.cleanUp = nil
    cleanUp()
  }

  private func leaveParent() {
    guard let holder = holder.take() else { return }
    older?.holder = holder
    if holder.newestChild === self { holder.newestChild = older.take() } else { holder.older = older.take() }
  }
}
