/// One call of `vetoDismissal`. A flow and its first screen share an entry, and each may have some.
struct Veto {
  let entry: NavigationID
  /// That of the screen or flow that made it.
  let lifetime: Lifetime
  let isActive: @MainActor () -> Bool
  let onAttempt: @MainActor (Command<Void>) -> Void
}

/// The vetoes of one window. Their conditions are asked at each decision, so no copy of an answer can be out of date.
@MainActor final class Vetoes {
  private let all: ValueSignal<[Veto]> = ValueSignal([])
  /// Sends an entry when the user has said no to a question of its screen, or may have.
  let refusals: PushSignal<NavigationID> = PushSignal()

  func add(_ veto: Veto) {
    all.value = all.readOnly.untrackedValue + [veto]
    veto.lifetime.onEnd { [all] in all.value = all.readOnly.untrackedValue.filter { !$0.lifetime.isEnded } }
  }

  func hasAny(_ entry: NavigationID) -> Bool { all.readOnly.untrackedValue.contains { $0.entry == entry } }

  /// The active veto to ask about closing some entries: the highest entry's latest, so that the user gets one question.
  func topmost(in state: NavigationState, where isClosed: (NavigationID) -> Bool) -> Veto? {
    let active = all.value.filter {
      !$0.lifetime.isEnded && isClosed($0.entry) && state.contains($0.entry) && $0.isActive()
    }
    guard active.count > 1 else { return active.first }
    return state.entriesAndFlows.compactMap { entry in active.last { $0.entry == entry.id } }.last
  }
}
