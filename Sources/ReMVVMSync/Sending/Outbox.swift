import Foundation
import ReMVVMSupport

/// Keeps a ``Synced`` in step with a server: it sends the changes one at a time, in order, and fetches the data.
///
///     let outbox = Outbox(\.mailbox, in: store) { $0 is Rejected ? .refusal : .temporary } onRefusal: { change, error in
///       print(error)
///     }
///     outbox.send(MarkRead.self, as: "markRead") { change, key in try await api.markRead(change.id, key: key) }
///
/// A change is on disk before it is sent, and only one process sends. Nothing is sent while the device is offline or nobody
/// is signed in, and a request is cancelled when its account ends. The store retains its outbox.
@MainActor public final class Outbox<State, Value>: ServerMirror, SessionOutbox {
  typealias Fetch = @MainActor (inout Value) async throws -> Void

  private(set) weak var store: Store<State>?
  let keyPath: WritableKeyPath<State, Synced<Value>>
  let lifetime: Lifetime
  let site: CallSite
  let session: ServerSession
  let classify: @MainActor (any Error) -> ErrorKind
  let onRefusal: @MainActor (PendingChange, any Error) -> Void
  let types: MutationTypes
  private(set) var senders: [String: any ChangeSender<Value>] = [:]
  private(set) var fetch: Fetch?

  var schedule: Schedule = Schedule()
  /// At most one is under way, so a fetch and a change never overtake each other.
  var request: Request<State>?
  /// Held from the first change that is sent until the last answer is saved.
  var sendingLock: AnyObject?
  var callers: Callers = Callers()
  var seen: Seen = Seen()
  let lastError: ValueSignal<(any Error)?> = ValueSignal(nil)

  /// Makes the outbox of the value at `keyPath`. Name all its mutations straight afterwards.
  ///
  /// - Parameters:
  ///   - keyPath: Where the value is in the state.
  ///   - store: The store.
  ///   - user: Who is signed in, in an app with a login that neither `Accounts` nor `Windows` knows of. With `nil` nothing
  ///     is sent. When another user signs in, the last one's data and changes are dropped.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - classify: Says what an error of a request means.
  ///   - onRefusal: Tells the user of a refused change, unless a caller of ``perform(_:fileID:line:)`` is there to do so.
  public init(
    _ keyPath: WritableKeyPath<State, Synced<Value>>, in store: Store<State>, user: ((State) -> AnyHashable?)? = nil,
    fileID: StaticString = #fileID, line: UInt = #line, classify: @escaping @MainActor (any Error) -> ErrorKind,
    onRefusal: @escaping @MainActor (PendingChange, any Error) -> Void
  ) {
    self.keyPath = keyPath
    self.store = store
    session = store.session
    types = MutationTypes(defaults: SavedDefaults(of: store))
    if let user { session.follow(UserSource { [weak store] in store.flatMap { user($0.state) } }) }
    self.classify = classify
    self.onRefusal = onRefusal
    lifetime = store.lifetime
    site = CallSite(fileID, line)
    addReducers(to: store)
    follow(store)
  }

  /// Why the last request failed, until one succeeds. A refused change does not count. It can be observed.
  public var error: (any Error)? { lastError.value }

  /// Makes the store take a type of mutation, and says how to send it.
  ///
  /// - Parameters:
  ///   - type: The mutation.
  ///   - name: What it is saved as.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - request: Sends one. Every attempt at a change has the same key, by which the server can tell a repeat.
  public func send<Change: Mutation<Value>>(
    _ type: Change.Type, as name: String, fileID: StaticString = #fileID, line: UInt = #line,
    _ request: @escaping @MainActor (Change, _ key: UUID) async throws -> Change.Reply
  ) {
    let site = CallSite(fileID, line)
    guard types.byName[name] == nil, !types.byName.values.contains(where: { $0 == type }) else {
      return Misuse.report(
        "The outbox already has \(type), or the name \"\(name)\".", remedy: "Name each mutation once.", at: site)
    }
    types.byName[name] = type
    senders[name] = TypedSender(request: request)
    store?.register(reducer: reducer(for: type, as: name, at: site))
    if synced?.changes.contains(where: { $0.name == name }) == true {
      commit("restored \(name)") { [types] in $0.restore(with: types) }
    }
  }

  /// Says how to bring the confirmed data up to date. `update` edits a copy, which then replaces it in one step.
  ///
  ///     outbox.fetch { $0.messages.replaceAll(with: try await api.messages()) }
  ///
  /// It runs at launch, at a login, on reconnecting or returning to the front, for ``refresh()``, and after a refusal
  /// or a lost reply. It waits for the changes that can be sent, and is tried again as they are. An action that writes
  /// to the confirmed data meanwhile is reduced again on the result, so a late reply never overwrites a newer event.
  public func fetch(_ update: @escaping @MainActor (inout Value) async throws -> Void) {
    fetch = update
    schedule.wantsFetch = true
    self.update()
  }

  /// Fetches, and returns once the store has what the server had after this call.
  ///
  /// A change whose reply was lost is sent again first, so that it does not show beside the server's copy.
  ///
  /// - Throws: The error of the first attempt, or an ``OutboxError``. The outbox goes on trying. Inside one of
  ///   the outbox's own closures, this only asks for a fetch.
  public func refresh() async throws {
    guard fetch != nil else {
      return Misuse.report("The outbox has no way to refresh.", remedy: "Call `fetch` when it is made.", at: site)
    }
    if let error, lifetime.clock.now < schedule.quietUntil { throw error }
    schedule.wantsFetch = true
    schedule.fetching.end = .zero
    // The fetch can begin only once the request under way is over, which may be waiting for this caller.
    if isCalledByOwnRequest { return }
    schedule.sending.end = .zero
    if let error, request?.work?.isOpenEnded == true { throw error }
    let answer = Promise<Result<Any, any Error>>()
    callers.refreshing.append(answer)
    update()
    _ = try await (answer.value(isOpenEnded: false) ?? .failure(CancellationError())).get()
  }

  /// Dispatches `change`, and returns the server's reply. It waits through retries, and while the device is offline.
  ///
  /// If the caller is cancelled, the change goes on as if it had only been dispatched.
  ///
  /// - Throws: The error of a refusal, and the change is then discarded. Otherwise, ``OutboxError/noAnswer``.
  @discardableResult public func perform<Change: Mutation<Value>>(
    _ change: Change, fileID: StaticString = #fileID, line: UInt = #line
  ) async throws -> Change.Reply {
    guard let store, !lifetime.isEnded else { throw OutboxError.noAnswer }
    guard !isCalledByOwnRequest else {
      Misuse.report(
        "An outbox's request waits for a later change.", remedy: "Dispatch that instead.", at: CallSite(fileID, line))
      store.dispatch(action: change, fileID: fileID, line: line)
      throw OutboxError.noAnswer
    }
    let caller = Callers.Performing(change)
    callers.performing.append(caller)
    store.dispatch(action: change, fileID: fileID, line: line)
    let result = await caller.answer.value(isOpenEnded: true)
    callers.performing.removeAll { $0 === caller }

    if let (refused, error) = caller.refusal {
      if Task.isCancelled { onRefusal(refused, error) } else { commit("discarded") { $0.log.remove(id: refused.id) } }
    }
    guard let result else { throw CancellationError() }
    // Middleware may have put another change in its place.
    guard let reply = try result.get() as? Change.Reply else { throw OutboxError.noAnswer }
    return reply
  }

  private var isCalledByOwnRequest: Bool { request?.work?.isCurrent == true || session.isCalledByRenewal }

  var synced: Synced<Value>? { store.map { store in withoutTracking { store.state[keyPath: keyPath] } } }

  typealias Edit = (inout Synced<Value>) -> Void

  func commit(_ step: String, _ edit: @escaping Edit, onOtherData: Edit? = nil) {
    store?.dispatchPastMiddleware(
      OutboxAction(step: step, keyPath: keyPath, edit: edit, editOfOtherData: onOtherData), at: site)
  }
}
