/// What the outboxes, queries, caches and streams of one store share: who is signed in, and the renewal of their token.
@MainActor final class ServerSession {
  private(set) var login: Login = Login()
  /// Sends when `login` has changed, before anything else is told of the action that changed it.
  let changes: PushSignal<Void> = PushSignal()
  /// Sends when events may have been missed, so that everything must be fetched again.
  let resets: PushSignal<Void> = PushSignal()
  private(set) var renewalCount: Int = 0
  /// Whether the last action was a cache's own.
  private(set) var isCaching: Bool = false
  var clock: AppClock { lifetime.clock }
  var hasAccounts: Bool { store?.saver?.hasAccounts == true }

  private weak var store: (any AnyStore)?
  private let lifetime: Lifetime
  private let ownUserSource: ValueSignal<UserSource?> = ValueSignal(nil)
  private let windowsUserSource: ValueSignal<Weak<UserSource>?>
  /// Without one, only a `clear` changes `login`.
  private var hasLogin: Bool = false
  private var renewal: Scope?
  private var outboxes: [() -> (any SessionOutbox)?] = []

  fileprivate init<State>(of store: Store<State>) {
    self.store = store
    lifetime = store.lifetime
    windowsUserSource = store.userSource
    clock.device.isFollowed = true
    if clock === AppClock.system { SystemStatus.feeding }
    store.register(
      reducer: AnyReducer(origin: "RowCache") { (state, action: CacheAction, _) in action.apply(to: &state) })
    store.onCommit(in: lifetime) { [weak self] outcome, _ in
      guard let self else { return }
      isCaching = type(of: outcome.action) == CacheAction.self
      if hasLogin || lifetime.scope.accountEra != login.era { update() }
    }
    // The user need not be in the state, so no action may tell of a change.
    CurrentValue(observing: { [weak self] in self?.userSource.map { $0.read() } }).subscribe(in: lifetime) {
      [weak self] _ in self?.update()
    }
    update()
  }

  func add(_ outbox: any SessionOutbox) { outboxes.append { [weak outbox] in outbox } }

  func follow(_ source: UserSource) {
    ownUserSource.value = source
    update()
  }

  /// With accounts, the storage says whose data it is.
  private var userSource: UserSource? { ownUserSource.value ?? (hasAccounts ? nil : windowsUserSource.value?.object) }

  private func update() {
    let (account, user) = withoutTracking { (store?.saver?.account, userSource.map { $0.read() }) }
    hasLogin = hasAccounts || user != nil
    let isSignedOut = hasAccounts && account == nil || user == .some(nil)
    let identity = isSignedOut ? nil : Login.Identity(account: account, user: user ?? nil)
    let new = Login(era: lifetime.scope.accountEra, identity: identity)
    guard exchange(&login, with: new) != new else { return }
    lifetime.cancel(key: ObjectIdentifier(self))
    changes.send()
  }

  // MARK: Requests

  var isLoading: Bool { store?.saver?.isLoading == true }

  /// The token and the saved rows are in the state.
  func waitForLoad() async throws {
    if isLoading, let store {
      let loaded = Promise<Void>()
      store.pipeline.whenIdle { loaded.fulfil(()) }
      await loaded.value(isOpenEnded: false)
    }
    guard !Task.isCancelled, !lifetime.isEnded else { throw CancellationError() }
  }

  /// Call before taking in what the server has sent, which may be the echo of a change.
  func waitForAnswers() async {
    for outbox in outboxes { await outbox()?.waitForAnswer() }
  }

  /// Makes a request, and makes it again if its token had expired. It throws if the login changes meanwhile.
  func read<Reply>(_ request: @MainActor () async throws -> Reply) async throws -> Reply {
    try await waitForLoad()
    let (start, count) = (login, renewalCount)
    let reply: Reply
    do { reply = try await request() } catch {
      guard !Task.isCancelled, login == start, case .expiredToken(let renewal) = kind(of: error) else { throw error }
      try await renew(with: renewal, after: count)
      guard login == start else { throw CancellationError() }
      reply = try await request()
    }
    guard !Task.isCancelled, login == start else { throw CancellationError() }
    return reply
  }

  /// `nil` unless the error calls for a renewal or a wait.
  func kind(of error: any Error) -> ErrorKind? {
    outboxes.lazy.compactMap { $0()?.classify(error) }.first {
      switch $0 {
      case .expiredToken, .retryAfter: true
      case .refusal, .temporary: false
      }
    }
  }

  var isCalledByRenewal: Bool { renewal != nil && renewal === Work.currentScope }

  /// Requests that fail together share one renewal, and one that began before the last needs none.
  func renew(with renew: @escaping @MainActor () async throws -> Void, after count: Int) async throws {
    guard count == renewalCount else { return }
    try await lifetime.runShared(key: ObjectIdentifier(self)) { [self] in
      renewal = Work.currentScope
      try await renew()
      renewalCount += 1
    }
  }
}

/// An ``Outbox``, whatever its value.
@MainActor protocol SessionOutbox: AnyObject {
  /// It serves for the errors of any request.
  var classify: @MainActor (any Error) -> ErrorKind { get }

  func waitForAnswer() async
}

extension Store {
  var session: ServerSession {
    let session = serverSession as? ServerSession ?? ServerSession(of: self)
    serverSession = session
    return session
  }
}
