/// What a root lifetime shares with all its descendants.
@MainActor @usableFromInline final class LifetimeTree {
  @usableFromInline final class Token: Sendable {}

  let clock: AppClock
  weak var root: Lifetime?
  /// For a store's tree, the era that began when an account last ended. See `Origin`.
  var accountEra: Int = 0
  /// Unchecked for `operators`. Safe: it is never assigned again.
  @exclusivity(unchecked) @usableFromInline var token: Token

  init(token: Token, clock: AppClock) {
    self.token = token
    self.clock = clock
  }

  /// Whether the root has been deallocated, perhaps on another thread. Only the root shares the token, so its reference
  /// count serves as an atomic flag. That is far cheaper to read than `root`, and `Atomic` needs iOS 18.
  @inlinable var isRootDeallocated: Bool { isKnownUniquelyReferenced(&token) }
}
