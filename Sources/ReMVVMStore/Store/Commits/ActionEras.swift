/// Gives each action of a saved store its `Origin`, and has those from before the end of an account amended.
///
/// An action is late if the code that dispatched it began before that end, or if it was queued and comes before the end in
/// the `ActionOrder`. It still meets its middleware and reducers, since it may be the logout's own answer.
@MainActor final class ActionEras {
  var order: ActionOrder = ActionOrder()
  /// The era that began with the store's last clear or switch of account.
  var latest: Int = 0
  /// The era of its last logout or switch, and whether that was to an account.
  var account: (era: Int, isSignedIn: Bool) = (0, false)
  /// What must happen before any more middleware or reducers run.
  var interjections: [@MainActor () -> Void] = []

  private let queue: Weak<ReentrancyQueue>
  private let amend: @MainActor (any StoreAction, _ era: Int) -> Void

  init(in queue: ReentrancyQueue, amend: @escaping @MainActor (any StoreAction, _ era: Int) -> Void) {
    self.queue = Weak(queue)
    self.amend = amend
  }

  /// Call when a job is dispatched, and call the result in its turn.
  func dated(_ job: @escaping @MainActor () -> Void) -> @MainActor () -> Void {
    let origin = Origin(ofActionFrom: .current)
    return { [self, wasLate = origin.era < latest] in
      let eraAhead = order.beginJob(queued: queue.object?.count ?? 0)
      if !wasLate { origin.era = eraAhead.map { $0 - 1 } ?? Origin.presentEra }
      runInterjections()
      Origin.with(origin, job)
    }
  }

  func willStart(_ action: any StoreAction) {
    // An action with no values, such as the tick of a poll, can carry nothing over to the work that it starts.
    if Origin.currentEra < latest, Mirror(reflecting: action).children.isEmpty { Origin.current?.isHandedOn = false }
  }

  func amendIfLate(_ action: any StoreAction) {
    if latest > 0, Origin.currentEra < latest { amend(action, Origin.currentEra) }
  }

  /// Whether a request comes from an earlier account's result. While nobody is signed in, that may be the logout's own
  /// answer, so only its links are.
  func isTooLate(_ request: NavigationAction) -> Bool {
    guard let origin = Origin.current, origin.isHandedOn, origin.era < account.era else { return false }
    if case .open = request { return true }
    return account.isSignedIn
  }

  func runInterjections() {
    while !interjections.isEmpty { Origin.with(nil, interjections.removeFirst()) }
  }
}
