/// Dispatches to a store, and runs work in it, without retaining it.
///
/// Once the store is gone, every call is harmless.
@MainActor public final class Dispatcher {
  @MainActor struct Options {
    /// `nil` for a stand-in, and once the store is gone.
    weak var store: (any AnyStore)?
    var standIn: (@MainActor (any StoreAction) -> Void)?
    /// Set where actions must not outlive the lifetime.
    var owner: Scope?
    /// The key path from the store's state to the slice that this dispatcher's user knows.
    var slice: AnyKeyPath?
    var animator: Animator?
    /// The dispatcher that this is a copy of. They share one inbox, which keeps their senders in order.
    var original: Dispatcher?

    func send(_ action: any StoreAction, at site: CallSite) {
      if let store { return store.pipeline.receive(action, at: site, owner: owner, animator: animator) }
      if let animator { animator { standIn?(action) } } else { standIn?(action) }
    }
  }

  /// The lifetime of its work: the store's, or the shorter one that ``during(_:fileID:line:)`` makes.
  public let lifetime: Lifetime

  var options: Options = Options()
  private lazy var inbox: Inbox = Inbox(in: lifetime.scope)

  @usableFromInline init(lifetime: Lifetime) {
    self.lifetime = lifetime
  }

  package var store: (any AnyStore)? { options.store }

  /// Makes a stand-in for previews and tests, which gives each action to `receive`.
  public convenience init(_ receive: @escaping @MainActor (any StoreAction) -> Void) {
    self.init(lifetime: Lifetime())
    options.standIn = receive
  }

  /// Dispatches `action`, with the guarantees of ``Store/dispatch(action:fileID:line:)``.
  public func dispatch(
    action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    options.send(action, at: CallSite(fileID, line))
  }

  /// Dispatches `action`, then waits for the work that it starts, and for the work that those results start.
  ///
  ///     list.refreshable { await dispatcher.dispatchAndWait(action: Refresh()) }
  ///
  /// It waits through the delays of a `retry`, and for a `delay` that is applied to a request. It does not wait for a
  /// free-standing timer, nor for work that waits for the user or an endless stream. If the calling task is cancelled,
  /// it returns and the work goes on.
  public func dispatchAndWait(
    action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID, line: UInt = #line
  ) async {
    await WorkGroup.awaiting { dispatch(action: action, fileID: fileID, line: line) }
  }

  /// Runs async work in ``lifetime``, and dispatches the action that it returns.
  ///
  ///     dispatcher.run(key: "profile") { ProfileLoaded(try await api.profile()) } catch: { ProfileFailed($0) }
  ///
  /// Keys, cancellation and errors are those of `Lifetime.run`.
  @discardableResult public func run(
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
    Sender(inbox: (options.original ?? self).inbox) { [options, cause = ActionCause.current] action, site in
      ActionCause.with(cause) { options.send(action, at: site) }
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
    let path = options.slice?.appending(path: keyPath) ?? keyPath
    let limited = store?.dispatcher(during: path, of: Value.self, in: lifetime, at: CallSite(fileID, line))
    return limited?.copy {
      $0.slice = options.slice
      $0.animator = options.animator
    } ?? self
  }

  /// A dispatcher whose actions are each reduced, and their subscribers notified, inside `animator`.
  ///
  ///     dispatcher.animated(.swiftUI()).dispatch(action: Archive(id: id))
  ///
  /// That holds for an action that has to wait its turn or that middleware delays, and for those from its ``sender``
  /// and its `run`. Actions that middleware or subscribers dispatch in response are not animated.
  public func animated(_ animator: Animator) -> Dispatcher {
    copy { $0.animator = animator }
  }

  func limited(to lifetime: Lifetime) -> Dispatcher {
    let limited = Dispatcher(lifetime: lifetime)
    limited.options = Options(store: store, owner: lifetime.scope)
    return limited
  }

  func at(_ keyPath: AnyKeyPath) -> Dispatcher {
    copy { $0.slice = $0.slice?.appending(path: keyPath) ?? keyPath }
  }

  private func copy(changing change: (inout Options) -> Void) -> Dispatcher {
    let copy = Dispatcher(lifetime: lifetime)
    copy.options = options
    copy.options.original = options.original ?? self
    change(&copy.options)
    return copy
  }
}
