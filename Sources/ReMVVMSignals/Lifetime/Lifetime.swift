/// The owner of subscriptions, async work and child lifetimes. It ends once, and they all end with it.
///
///     let lifetime = Lifetime()
///     taps.subscribe(in: lifetime) { print("tap") }
///     lifetime.run { try await sync() }
///     lifetime.end()
///
/// A lifetime made with ``init(clock:)`` ends when it is deallocated, on any thread: its deliveries stop and its work is
/// cancelled at once, and its clean-up closures run on a later turn of the main actor. A ``child()`` is kept by its
/// parent, so releasing one does nothing.
///
/// An ended lifetime refuses new work and subscriptions.
@MainActor public final class Lifetime {
  @usableFromInline package let scope: Scope
  var keyedQueues: [AnyHashable: KeyedQueue] = [:]
  /// How much is unfinished under each key.
  private(set) lazy var runningKeys: RunningKeys = RunningKeys()

  /// The tasks of the whole tree, by `Work.number`. They are kept here because `deinit` may safely read nothing else.
  var tasks: [Int: Task<Void, Never>] = [:]
  /// Held by a root until it ends; see `LifetimeTree`.
  private var token: LifetimeTree.Token?

  /// Makes a lifetime that lasts until you end it or release it.
  ///
  /// - Parameter clock: The clock of its timers, and of its children's.
  public init(clock: AppClock = .current) {
    let token = LifetimeTree.Token()
    self.token = token
    scope = Scope(tree: LifetimeTree(token: token, clock: clock))
    scope.tree.root = self
  }

  /// Wraps a scope that its parent keeps.
  package init(_ scope: Scope) {
    self.scope = scope
  }

  deinit {
    guard token != nil else { return }
    // First, so that work which notices the cancellation on another thread finds that it has ended.
    token = nil
    for (_, task) in tasks.sorted(by: { $0.key > $1.key }) { task.cancel() }
    scope.tree.clock.later(scope.end)
  }

  /// Whether it has ended.
  public var isEnded: Bool { scope.isEnded }

  /// The clock that times its operators, and that knows when its work has settled.
  public var clock: AppClock { scope.clock }

  /// Ends it now. Every delivery stops first; then clean-ups run, the newest first. A second call does nothing.
  public func end() {
    scope.end()
    token = nil
  }

  /// Makes a lifetime that ends with this one, or sooner. The child of an ended lifetime has ended too.
  public func child() -> Lifetime {
    Lifetime(scope.child())
  }

  /// Runs `cleanUp` once, when this lifetime ends, or at once if it has.
  public func onEnd(_ cleanUp: @escaping @MainActor () -> Void) {
    scope.child(onEnd: cleanUp)
  }
}
