/// The vetoes of one entry. A flow and its first screen share an entry, and each may have some.
///
/// The navigation state holds a copy of whether any is active. An edit to an `@Observable` model is delivered only on a
/// later turn, so whatever is about to decide by that copy reads the conditions first.
@MainActor final class Vetoes {
  struct Veto {
    /// That of the screen or flow that made it.
    let lifetime: Lifetime
    /// Evaluated anew each time, so that it is right even if it reads something that cannot be followed.
    let isActive: @MainActor () -> Bool
    let onAttempt: @MainActor (Command<Void>) -> Void
  }

  private var all: [Veto] = []
  private let publish: @MainActor (Bool) -> Void
  /// What was last reported to the state.
  private(set) var published = false
  /// Whether a host has been given a newer value than the state, and so has to be notified even if that is undone.
  private var isHostAhead = false

  init(publish: @escaping @MainActor (Bool) -> Void) {
    self.publish = publish
  }

  private var active: Veto? {
    all.isEmpty ? nil : withoutTracking { all.last { !$0.lifetime.isEnded && $0.isActive() } }
  }

  func add<Value>(_ veto: Veto, checkingOn changes: CurrentValue<Value>) {
    guard !veto.lifetime.isEnded else { return }
    all.append(veto)
    veto.lifetime.onEnd { [self] in
      // These closures may capture a view model, whose `deinit` must not run while `all` is being changed.
      extendLifetime(exchange(&all, with: all.filter { !$0.lifetime.isEnded }))
      publishIfChanged()
    }
    changes.subscribe(in: veto.lifetime) { [self] _ in publishIfChanged() }
  }

  func publishIfChanged() {
    let isActive = active != nil
    guard isActive != published || isHostAhead else { return }
    (published, isHostAhead) = (isActive, false)
    publish(isActive)
  }

  /// Whether any is active, for a host that is about to decide, or `nil` if the state is already up to date.
  ///
  /// It dispatches nothing, so a view may call it.
  func unpublishedValueForHost() -> Bool? {
    guard (active != nil) != published else { return nil }
    isHostAhead = true
    return !published
  }

  /// Calls only the most recently added active veto, so that the user is asked one question.
  func refuse(proceed: Command<Void>) {
    active?.onAttempt(proceed)
  }
}
