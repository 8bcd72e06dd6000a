/// A store's observers, in the order they came, held weakly. Adding and removing take constant time, amortised.
@MainActor @usableFromInline final class Observers<State> {
  /// Notifying works on a copy, so observers may come and go meanwhile.
  ///
  /// Unchecked for the `dispatch` benchmark. Safe: it is only copied, appended to, or replaced while a copy is alive.
  @exclusivity(unchecked) @usableFromInline var slots: [ObserverSlot<State>] = []
  @usableFromInline var slotsByID: [ObjectIdentifier: ObserverSlot<State>] = [:]
  @usableFromInline var sweepAt = 16

  @inlinable init() {}

  /// Returns `false`, and changes nothing, if the observer is there already.
  @inlinable func insert(_ slot: ObserverSlot<State>, id: ObjectIdentifier) -> Bool {
    // A deallocated observer's address may have been given to this one.
    if let old = slotsByID.updateValue(slot, forKey: id), old.isLive {
      slotsByID[id] = old
      return false
    }
    slots.append(slot)
    if slots.count > sweepAt { sweep() }
    return true
  }

  @inlinable func remove(id: ObjectIdentifier) {
    slotsByID.removeValue(forKey: id)?.observer = nil
    if slotsByID.count * 4 <= slots.count { sweep() }
  }

  /// Drops the slots of observers that were removed or deallocated.
  @inlinable func sweep() {
    let (all, byID) = (slots, slotsByID)
    var live: [ObserverSlot<State>] = []
    for slot in all where slot.isLive { live.append(slot) }
    slots = live
    if byID.count > live.count + 1 { slotsByID = byID.filter { $0.value.isLive } }
    sweepAt = max(16, live.count * 4)
    extendLifetime(all)
  }
}

/// One observer, whatever its type. It holds closures because Swift never specialises an override in a generic class.
@MainActor @usableFromInline final class ObserverSlot<State> {
  /// Unchecked for the `dispatch` benchmark. Safe: a weak reference releases nothing when it is assigned.
  @exclusivity(unchecked) @usableFromInline weak var observer: AnyObject?
  @usableFromInline let willChange: @MainActor (AnyObject, State) -> Void
  @usableFromInline let didChange: @MainActor (AnyObject, State, State?) -> Void

  @inlinable init<Observer: StateObserver>(_ observer: Observer, project: @escaping (State) -> Observer.State) {
    self.observer = observer
    // The casts are safe because the closures are only ever given this slot's own observer.
    willChange = { unsafeDowncast($0, to: Observer.self).willChange(state: project($1)) }
    didChange = { observer, new, old in
      let old: Observer.State? = if let old { project(old) } else { nil }
      unsafeDowncast(observer, to: Observer.self).didChange(state: project(new), oldState: old)
    }
  }

  @inlinable var isLive: Bool { observer != nil }
}
