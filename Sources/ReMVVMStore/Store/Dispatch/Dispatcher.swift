/// Dispatches to a store, and runs work in it, without retaining it.
///
/// Once the store is gone, every call is harmless.
@MainActor public final class Dispatcher {
  @usableFromInline typealias Send = @MainActor (any StoreAction, CallSite, Scope?) -> Void

  /// The lifetime of its work: the store's, or the shorter one that ``during(_:fileID:line:)`` makes.
  public let lifetime: Lifetime

  /// `nil` for a stand-in, and once the store is gone.
  @usableFromInline package internal(set) weak var store: (any AnyStore)?
  @usableFromInline var send: Send
  /// Set where actions must not outlive the lifetime.
  private var owner: Scope?
  /// The key path from the store's state to the slice that this dispatcher's user knows.
  private var slice: AnyKeyPath?
  private var animator: Animator?
  /// The dispatcher that this is a copy of. They share one inbox, which keeps their senders in order.
  private var original: Dispatcher?
  private lazy var inbox = Inbox(in: lifetime.scope)

  @usableFromInline init(lifetime: Lifetime, send: @escaping Send) {
    self.lifetime = lifetime
    self.send = send
  }

  /// Makes a stand-in for previews and tests, which gives each action to `receive`.
  public convenience init(_ receive: @escaping @MainActor (any StoreAction) -> Void) {
    self.init(lifetime: Lifetime()) { action, _, _ in receive(action) }
  }

  /// Dispatches `action`, with the guarantees of ``Store/dispatch(action:fileID:line:)``.
  public func dispatch(action: any StoreAction, fileID: StaticString = #fileID, line: UInt = #line) {
    send(action, CallSite(fileID, line), owner)
  }

  /// Dispatches `action`, then waits for the work that it starts, and for the work that those results start.
  ///
  ///     list.refreshable { await dispatcher.dispatchAndWait(action: Refresh()) }
  ///
  /// It waits through the delays of a `retry`, and for a `delay` that is applied to a request. It does not wait for a
  /// free-standing timer, nor for work that waits for the user or an endless stream. If the calling task is cancelled,
  /// it returns and the work goes on.
  public func dispatchAndWait(action: any StoreAction, fileID: StaticString = #fileID, line: UInt = #line) async {
    await WorkGroup.awaiting { dispatch(action: action, fileID: fileID, line: line) }
  }

  /// Runs async work in ``lifetime``, and dispatches the action that it returns.
  ///
  ///     dispatcher.run(key: "profile") { ProfileLoaded(try await api.profile()) } catch: { ProfileFailed($0) }
  ///
  /// Keys, cancellation and errors are those of `Lifetime.run`.
  @discardableResult
  public func run(
    key: AnyHashable? = nil, policy: WorkPolicy = .latest, fileID: StaticString = #fileID, line: UInt = #line,
    _ operation: @escaping @MainActor () async throws -> (any StoreAction)?,
    catch recover: (@MainActor (any Error) -> (any StoreAction)?)? = nil
  ) -> Work {
    let deliver: @MainActor ((any StoreAction)?) -> Void = { action in
      if let action { self.dispatch(action: action, fileID: fileID, line: line) }
    }
    var handle: (@MainActor (any Error) -> Void)?
    if let recover { handle = { deliver(recover($0)) } }
    return lifetime.run(key: key, policy: policy, fileID: fileID, line: line, operation, then: deliver, catch: handle)
  }

  /// A handle that dispatches from any thread. It loses nothing and keeps each sender's order.
  public var sender: Sender<any StoreAction & Sendable> {
    // The inbox's task inherits the cause of whoever opened it, so each handle brings its own.
    Sender(inbox: (original ?? self).inbox) { [send, owner, cause = ActionCause.current] action, site in
      ActionCause.with(cause) { send(action, site, owner) }
    }
  }

  /// A dispatcher that lasts as long as the value at `keyPath` stays as it is now.
  ///
  ///     dispatcher.during(\AppState.user?.id).run { InboxLoaded(try await api.inbox()) }
  ///
  /// When the value changes, its work is cancelled and its actions are dropped, even those already on their way. So a
  /// late answer cannot land in the next user's data. Until then the same key path gives the same lifetime and keys.
  /// Chained calls give a dispatcher that lasts until any of the values changes.
  ///
  /// The key path starts at the store's state, at a registered substate, or at the slice of the calling middleware.
  public func during<Root, Value: Equatable>(
    _ keyPath: KeyPath<Root, Value>, fileID: StaticString = #fileID, line: UInt = #line
  ) -> Dispatcher {
    let (path, site) = (slice?.appending(path: keyPath) ?? keyPath, CallSite(fileID, line))
    guard let limited = store?.dispatcher(during: path, of: Value.self, in: lifetime, at: site) else { return self }
    let sliced = slice.map(limited.at) ?? limited
    return animator.map(sliced.animated) ?? sliced
  }

  /// A dispatcher whose actions are each reduced, and their subscribers notified, inside `animator`.
  ///
  ///     dispatcher.animated(.swiftUI()).dispatch(action: Archive(id: id))
  ///
  /// That holds for an action that has to wait its turn or that middleware delays, and for those from its ``sender``
  /// and its `run`. Actions that middleware or subscribers dispatch in response are not animated.
  public func animated(_ animator: Animator) -> Dispatcher {
    let animated = copy()
    animated.animator = animator
    animated.send = { [weak store, send] action, site, owner in
      guard let store else { return animator { send(action, site, owner) } }
      store.receive(at: site, owner: owner, animator: animator) { action }
    }
    return animated
  }

  /// Makes the action only when its turn has come, so that it is made from the state which it will meet.
  package func dispatch(at site: CallSite, madeInItsTurn make: @escaping @MainActor () -> any StoreAction) {
    guard let store else { return send(make(), site, owner) }
    store.receive(at: site, owner: owner, animator: animator, madeInItsTurn: make)
  }

  func limited(to lifetime: Lifetime) -> Dispatcher {
    let limited = Dispatcher(lifetime: lifetime, send: send)
    limited.store = store
    limited.owner = lifetime.scope
    return limited
  }

  func at(_ keyPath: AnyKeyPath) -> Dispatcher {
    let sliced = copy()
    sliced.slice = slice?.appending(path: keyPath) ?? keyPath
    return sliced
  }

  private func copy() -> Dispatcher {
    let copy = Dispatcher(lifetime: lifetime, send: send)
    copy.store = store
    copy.owner = owner
    copy.slice = slice
    copy.animator = animator
    copy.original = original ?? self
    return copy
  }
}
