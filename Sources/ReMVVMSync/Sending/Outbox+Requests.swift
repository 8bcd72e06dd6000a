import Foundation
import ReMVVMSupport

// After each `await`, a request that was cancelled must touch nothing: the store may be another account's by then.
extension Outbox {
  private enum Job {
    case send(PendingChange)
    case save, fetch
    case wait(until: Duration?)
  }

  /// Starts whatever is due, or sets the alarm for it. Call it whenever anything may have changed.
  func update() {
    guard !lifetime.isEnded else { return callers.failAll() }
    if !callers.refreshing.isEmpty, !isOnline { callers.failRefreshing(with: OutboxError.offline) }
    guard store?.saver?.awaitsData != true else { return }
    if !seen.login.isSignedIn { callers.failRefreshing(with: OutboxError.noAnswer) }
    guard request == nil else { return }
    // The work is the outbox's own, and of the present, whichever action has led to it.
    guard case .wait(let deadline) = nextJob else { return Origin.with(nil, start) }
    Origin.with(nil) { schedule.setAlarm(at: deadline, in: lifetime.scope) { [self] in update() } }
  }

  func cancelRequest() {
    guard let request = request.take() else { return }
    request.work?.cancel()
    request.answerCallers(with: .failure(OutboxError.noAnswer))
    sendingLock = nil
    guard !lifetime.isEnded, let synced else { return }
    if synced.isRefreshing { commit("fetch cancelled") { $0.isRefreshing = false } }
    if let id = request.changeID, synced.log.contains(id: id) {
      commit("sending cancelled") { $0.entries[id: id]?.isSending = false }
    }
  }

  var isOnline: Bool { withoutTracking { lifetime.clock.device.isOnline } }

  private var nextJob: Job {
    guard isOnline, seen.login.isSignedIn, let synced else { return sendingLock == nil ? .wait(until: nil) : .save }
    let now = lifetime.clock.now
    let next = synced.next
    let sendTime = next.map(schedule.time(toSend:))
    if let next, sendTime ?? now <= now { return .send(next) }
    guard sendingLock == nil else { return .save }
    let wantsFetch = fetch != nil && (schedule.wantsFetch || synced.isInDoubt)
    let fetchTime = wantsFetch ? schedule.time(toFetchBefore: next) : nil
    if let fetchTime, fetchTime <= now { return .fetch }
    return .wait(until: [sendTime, fetchTime].compactMap(\.self).min())
  }

  private func start() {
    schedule.setAlarm(at: nil, in: lifetime.scope) {}
    let request = Request<State>()
    self.request = request
    // The job is chosen on the work's own turn, so a change that is discarded at once costs no request.
    request.work = lifetime.run(fileID: site.fileID, line: site.line) { [self] in
      switch nextJob {
      case .send(let change): await send(change, in: request)
      case .fetch: await fetch(in: request)
      case .save:
        await store?.saver?.saveAndReport()
        sendingLock = nil
      case .wait: break
      }
    } then: { [self] in
      self.request = nil
      update()
    }
    request.work?.isExpendable = true
  }

  // MARK: Sending

  private func send(_ queued: PendingChange, in request: Request<State>) async {
    if let saver = store?.saver, sendingLock == nil {
      sendingLock = saver.lockForSending()
      guard sendingLock != nil else {
        schedule.waitForAnotherProcess(until: lifetime.clock.now + .seconds(1))
        return
      }
    }
    schedule.missedTurns = 0
    let id = queued.id
    request.changeID = id
    commit("sending \(queued.name)") { [key = UUID()] in $0.begin(id, key: key) }
    // The count of attempts has changed, so this also takes in what the last process to send has done.
    await store?.saver?.saveAndReport()
    guard !Task.isCancelled else { return }
    guard let change = synced?.next, change.id == id, let key = change.key, let sender = senders[change.name] else {
      return commit("sending cancelled") { $0.entries[id: id]?.isSending = false }
    }

    guard synced?.needsMissingRow(change) != true else { return refuse(change, with: OutboxError.rowWasRefused) }
    guard change.isOvertaken != true else { return refuse(change, with: OutboxError.overtaken) }

    beginOverlap(of: request)
    do {
      let (reply, confirm) = try await sender.send(change, key: key)
      guard !Task.isCancelled else { return }
      request.changeID = nil
      didSucceed(\.sending)
      callers.caller(of: id)?.answer.fulfil(.success(reply))
      commit("confirmed \(change.name)") { [overlap = overlap(of: request)] in
        confirm(&$0, overlap)
      } onOtherData: {
        confirm(&$0, nil)
      }
      // The server's id may not fit the type that a later change has for it.
      if change.mutation is any Insertion { reportUnreadable() }
    } catch {
      guard !Task.isCancelled else { return }
      let kind = classify(error)
      if case .refusal = kind { return refuse(change, with: error) }
      commit("failed \(change.name)") { $0.entries[id: id]?.fail(because: error.explanation()) }
      await pause(\.sending, after: error, of: kind)
    }
  }

  private func refuse(_ change: PendingChange, with error: any Error) {
    request?.changeID = nil
    didSucceed(\.sending)
    let ids = synced?.withDependents(change.id).filter(\.isLive).map(\.id) ?? []
    commit("refused \(change.name)") { $0.refuse(change.id, because: error.explanation()) }
    for refused in ids.compactMap({ synced?.log[id: $0] }) where !Task.isCancelled {
      guard let caller = callers.caller(of: refused.id) else {
        onRefusal(refused, error)
        continue
      }
      caller.refusal = (refused, error)
      caller.answer.fulfil(.failure(error))
    }
  }

  // MARK: Fetching

  private func fetch(in request: Request<State>) async {
    guard let fetch, var fresh = synced?.confirmed else { return }
    schedule.wantsFetch = false
    request.callers = exchange(&callers.refreshing, with: [])
    request.isFetch = true
    beginOverlap(of: request)
    commit("fetching") {
      $0.isRefreshing = true
      $0.isInDoubt = false
    }
    do {
      try await fetch(&fresh)
      guard !Task.isCancelled else { return }
      request.isFetch = false
      didSucceed(\.fetching)
      let result = Misuse.ignoring { overlap(of: request)?.repeatEvents { $0 = fresh } } ?? fresh
      commit("fetched") {
        $0.isRefreshing = false
        $0.confirmed = result
      } onOtherData: { _ in
      }
      request.answerCallers(with: .success(()))
    } catch {
      guard !Task.isCancelled else { return }
      request.isFetch = false
      commit("fetch failed") { $0.isRefreshing = false }
      let kind = classify(error)
      if case .refusal = kind {} else { schedule.wantsFetch = true }
      if case .expiredToken = kind {} else { request.answerCallers(with: .failure(error)) }
      await pause(\.fetching, after: error, of: kind)
      // With a new token the next attempt comes at once, and its outcome is the one that they wait for.
      if schedule.fetching.end == .zero { callers.refreshing += exchange(&request.callers, with: []) }
      request.answerCallers(with: .failure(error))
    }
  }

  // MARK: Outcomes

  private func beginOverlap(of request: Request<State>) {
    request.start = store.map { store in withoutTracking { store.state } }
    request.events = []
    request.renewalCount = session.renewalCount
  }

  private func overlap(of request: Request<State>) -> Overlap<Value>? {
    guard !request.events.isEmpty, let start = request.start, let reducers = store?.reducers else { return nil }
    return Overlap { [keyPath, events = request.events] edit in
      var state = start
      state[keyPath: keyPath].log = []
      edit(&state[keyPath: keyPath].confirmed)
      let reducer = AnyReducer(with: reducers)
      for event in events { reducer.reduce(into: &state, with: event) }
      return state[keyPath: keyPath].confirmed
    }
  }

  private func didSucceed(_ backoff: WritableKeyPath<Schedule, Backoff>) {
    schedule[keyPath: backoff] = Backoff()
    if error != nil { lastError.value = nil }
  }

  private func pause(_ backoff: WritableKeyPath<Schedule, Backoff>, after error: any Error, of kind: ErrorKind) async {
    lastError.value = error
    let renewalCount = request?.renewalCount ?? 0
    var isRenewed = false
    switch kind {
    case .refusal, .temporary: break
    case .retryAfter(let wait): schedule.quietUntil = lifetime.clock.now + wait.clamped
    case .expiredToken(let renew):
      // The user may take long to sign in, and another process may have a good token.
      sendingLock = nil
      do {
        try await session.renew(with: renew, after: renewalCount)
        isRenewed = true
      } catch {
        if !Task.isCancelled { lastError.value = error }
      }
    }
    guard !Task.isCancelled else { return }
    schedule[keyPath: backoff].recordFailure(on: lifetime.clock)
    // Only once in a row, or a server that takes no token would be asked in a tight loop.
    if isRenewed, schedule[keyPath: backoff].failureCount == 1 { schedule[keyPath: backoff].end = .zero }
  }
}
