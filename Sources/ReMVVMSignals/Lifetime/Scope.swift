/// A node in a tree of lifetimes. Every subscription, timer, task and clean-up is one.
///
/// Children form a linked list, so that one joins and leaves in constant time. The links are strong both ways, and
/// ending breaks them. A tree may be as deep as the user's data, so nothing here is recursive.
@MainActor @usableFromInline package final class Scope {
  @usableFromInline let tree: LifetimeTree

  // Unchecked for `operators` and `switch`. Safe: they are plain values, so no code runs during an access.
  @exclusivity(unchecked) @usableFromInline var hasEnded: Bool = false
  /// How many operators are connected between this scope and the last relay. Children inherit it.
  @exclusivity(unchecked) @usableFromInline var operatorDepth: UInt8 = 0

  private var newestChild: Scope?
  private var older: Scope?
  /// The scope that links to this one: the next newer sibling, or the parent of the newest child.
  private var holder: Scope?
  private var cleanUp: (@MainActor () -> Void)?
  /// Shared along a very long chain of operators, and inherited by children. See `Relay`.
  var relay: Relay?

  init(tree: LifetimeTree) {
    self.tree = tree
  }

  @inlinable @inline(__always) package var isEnded: Bool { hasEnded || tree.isRootDeallocated }
  @usableFromInline package var clock: AppClock { tree.clock }
  /// A new handle. Calling `run` on `Lifetime(scope)` instead gets a false warning about a weak reference in release.
  var lifetime: Lifetime { Lifetime(self) }

  package func hasSameRoot(as other: Scope) -> Bool { tree === other.tree }

  /// No work in this tree defers to work from before this era, or shares its result.
  package var accountEra: Int {
    get { tree.accountEra }
    set { tree.accountEra = newValue }
  }

  var hasChildren: Bool { newestChild != nil }

  /// Adds a child. If this scope has ended, so has the child, and `cleanUp` has run.
  @discardableResult @usableFromInline package func child(onEnd cleanUp: (@MainActor () -> Void)? = nil) -> Scope {
    let child = Scope(tree: tree)
    guard !isEnded else {
      child.hasEnded = true
      cleanUp?()
      return child
    }
    child.cleanUp = cleanUp
    child.operatorDepth = operatorDepth
    if let relay { child.relay = relay }
    child.holder = self
    if let older = exchange(&newestChild, with: child) {
      child.older = older
      older.holder = child
    }
    return child
  }

  /// Retains `object` until this scope ends.
  @usableFromInline package func keep(_ object: AnyObject) {
    child { extendLifetime(object) }
  }

  /// Marks the whole subtree as ended before any clean-up runs, so a clean-up cannot reach a sibling's subscriber.
  @usableFromInline package func end() {
    guard !hasEnded else { return }
    hasEnded = true
    markDescendantsEnded()
    leaveParent()
    cleanUpDescendants()
    cleanUp.take()?()
  }

  private func markDescendantsEnded() {
    var siblingsToVisit: [Scope] = []
    var next = newestChild
    while let scope = next ?? siblingsToVisit.popLast() {
      scope.hasEnded = true
      next = scope.older
      guard let child = scope.newestChild else { continue }
      if let next { siblingsToVisit.append(next) }
      next = child
    }
  }

  /// Children before their parent, and the newest first. An ended scope takes no children and ignores `end()`, so no
  /// clean-up can change the subtree that this walks.
  private func cleanUpDescendants() {
    guard var scope = newestChild else { return }
    repeat {
      while let child = scope.newestChild { scope = child }
      guard scope !== self, let parent = scope.holder else { return }
      scope.leaveParent()
      scope.cleanUp.take()?()
      scope = parent
    } while true
  }

  private func leaveParent() {
    guard let holder = holder.take() else { return }
    older?.holder = holder
    if holder.newestChild === self { holder.newestChild = older.take() } else { holder.older = older.take() }
  }
}
