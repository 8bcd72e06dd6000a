/// Keeps a server's stream of events connected while someone is signed in, and dispatches each event as an action.
///
///     EventStream(in: store, cursor: \.lastEventID) { cursor in try await api.events(after: cursor) }
///
/// The event's reducer puts the new cursor in the state, so the two are saved together. Whenever the stream ends or
/// fails, it is connected again from that cursor, after a pause that doubles from a second to a minute. A connection
/// that moved the cursor, or lasted ten seconds, resets the pause. So does a new network, or a return to the front.
///
/// An event waits up to five seconds for the answer to a change whose echo could show beside it.
///
/// Connecting with no cursor may have missed events, so the store's outboxes, queries and cached pagers then fetch again.
/// Throw `UnusableCursorError` for the same. The store retains the stream.
@MainActor public final class EventStream {
  /// How the connection stands.
  public enum Status: Equatable, Sendable {
    /// The device is offline, nobody is signed in, or the saved state is loading.
    case off
    /// The closure has yet to return its sequence.
    case connecting
    /// Events are being dispatched.
    case connected
    /// It pauses before it connects again.
    case waiting
  }

  /// How the connection stands. It can be observed.
  public var status: Status { state.value.status }
  /// Why the last connection failed, until another is made. It can be observed.
  public var error: (any Error)? { state.value.error }

  private let state: ValueSignal<(status: Status, error: (any Error)?)> = ValueSignal((.off, nil))
  private let session: ServerSession
  private let lifetime: Lifetime
  private let site: CallSite
  private let source: any EventSource
  private var backoff: Backoff = Backoff()
  /// The end of the wait that the server has asked for.
  private var quietUntil: Duration = .zero
  /// Holds the connection, or the pause.
  private var attempt: Lifetime?

  /// Makes a stream, and connects it.
  ///
  /// - Parameters:
  ///   - store: The store. An expired token is renewed, and a server's wait respected, as its outbox says.
  ///   - cursor: Reads where to resume. Pass `{ _ in Int?.none }` if the server cannot.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - connect: Returns the events after a cursor, or with `nil` those from now on.
  @discardableResult public init<State, Cursor: Equatable, Events: AsyncSequence & Sendable>(
    in store: Store<State>, cursor: @escaping (State) -> Cursor?, fileID: StaticString = #fileID, line: UInt = #line,
    connect: @escaping @MainActor (Cursor?) async throws -> Events
  ) where Events.Element: StoreAction & Sendable {
    session = store.session
    lifetime = store.lifetime
    site = CallSite(fileID, line)
    source = TypedEventSource(store: store, cursor: cursor, connect: connect, site: site)

    var login = session.login
    session.changes.subscribe(in: lifetime) { [self] in
      quietUntil = .zero
      let old = exchange(&login, with: session.login)
      if login.begins(after: old) { reconnect() } else { stop() }
    }
    lifetime.clock.device.online.subscribe(in: lifetime) { [self] in if $0 { reconnect() } else { stop() } }
    lifetime.clock.device.onReturn(in: lifetime) { [self] _ in if status == .waiting || status == .off { reconnect() } }
    lifetime.onEnd { [self] in stop() }
  }

  /// Connects anew, with no pause. Call it at a login that follows a `clear`, if no `user:` tells of that.
  public func reconnect() {
    backoff = Backoff()
    connect()
  }

  private func stop() {
    attempt.take()?.end()
    state.value = (.off, nil)
  }

  private func connect() {
    guard session.login.isSignedIn, withoutTracking({ lifetime.clock.device.isOnline }), !lifetime.isEnded else {
      return stop()
    }
    attempt?.end()
    let attempt = lifetime.child()
    self.attempt = attempt
    // The work is the stream's own, and of the present, whichever action has led to it.
    Origin.with(nil) {
      let time = max(backoff.end, quietUntil)
      guard time <= lifetime.clock.now else {
        attempt.scope.schedule(at: time, kind: .endless) { [self] in connect() }
        return set(.waiting)
      }
      attempt.run(fileID: site.fileID, line: site.line) { [self] in await listen() }.isExpendable = true
    }
  }

  private func listen() async {
    let clock = lifetime.clock
    let renewalCount = session.renewalCount
    var startTime: Duration?
    var failure: (any Error)?
    do {
      try await session.waitForLoad()
      set(.connecting)
      try await source.listen { [self] hasCursor in
        startTime = clock.now
        state.value = (.connected, nil)
        if !hasCursor { session.resets.send() }
      }
    } catch {
      failure = error
    }
    guard !Task.isCancelled else { return }
    if source.hasAdvanced || startTime.map({ clock.now - $0 >= .seconds(10) }) == true { backoff = Backoff() }
    state.value = (.waiting, failure)
    switch failure.flatMap(session.kind(of:)) {
    case .retryAfter(let wait): quietUntil = clock.now + wait.clamped
    case .expiredToken(let renew): try? await session.renew(with: renew, after: renewalCount)
    default: break
    }
    guard !Task.isCancelled else { return }
    backoff.recordFailure(on: clock)
    connect()
  }

  private func set(_ status: Status) { state.value = (status, withoutTracking { error }) }
}

@MainActor private protocol EventSource {
  /// Whether the last connection has moved the cursor.
  var hasAdvanced: Bool { get }

  func listen(didConnect: (_ hasCursor: Bool) -> Void) async throws
}

@MainActor private final class TypedEventSource<State, Cursor: Equatable, Events: AsyncSequence & Sendable>: EventSource
where Events.Element: StoreAction & Sendable {
  private weak var store: Store<State>?
  private let cursor: (State) -> Cursor?
  private let connect: @MainActor (Cursor?) async throws -> Events
  private let site: CallSite
  private var start: Cursor?
  private var unusable: (cursor: Cursor?, login: Login?)

  init(
    store: Store<State>, cursor: @escaping (State) -> Cursor?,
    connect: @escaping @MainActor (Cursor?) async throws -> Events, site: CallSite
  ) {
    self.store = store
    self.cursor = cursor
    self.connect = connect
    self.site = site
  }

  var hasAdvanced: Bool { current != start }

  private var current: Cursor? { store.flatMap { store in withoutTracking { cursor(store.state) } } }

  func listen(didConnect: (Bool) -> Void) async throws {
    start = current
    let cursor = unusable == (start, store?.session.login) ? nil : start
    do {
      let events = try await connect(cursor)
      try Task.checkCancellation()
      didConnect(cursor != nil)
      let dispatch: @MainActor (Events.Element) async -> Void = { [self, session = store?.session] in
        await session?.waitForAnswers()
        if !Task.isCancelled { store?.dispatch(action: $0, fileID: site.fileID, line: site.line) }
      }
      try await Work.idling { try await Self.read(events, into: dispatch) }
    } catch let error as UnusableCursorError {
      if !Task.isCancelled { unusable = (current, store?.session.login) }
      throw error
    }
  }

  /// Not isolated, because before iOS 18 an iterator cannot be advanced from an actor.
  private nonisolated static func read(_ events: Events, into dispatch: @MainActor (Events.Element) async -> Void)
    async throws
  {
    for try await event in events {
      await dispatch(event)
      try Task.checkCancellation()
    }
  }
}
