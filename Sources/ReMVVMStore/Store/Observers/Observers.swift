/// A store's observers, in the order they came, held weakly. Adding and removing take constant time, amortised.
@MainActor @usableFromInline final class Observers<State> {
  /// Notifying works on a copy, so observers may come and go meanwhile.
  /// Unchecked for `dispatch`. Safe: old slots are released only after an access.
  @exclusivity(unchecked) @usableFromInline var slots: [ObserverSlot<State>] = []
  private(set) var slotsByID: [ObjectIdentifier: ObserverSlot<State>] = [:]

  @usableFromInline init() {}

  /// Returns `false`, and changes nothing, if the observer is there already.
  @usableFromInline func insert(_ slot: ObserverSlot<State>, id: ObjectIdentifier) -> Bool {
    // A deallocated observer's address may have been given to this one.
    guard slotsByID[id]?.observer == nil else { return false }
    if slots.count == slots.capacity { sweep() }
    slotsByID[id] = slot
    slots.append(slot)
    return true
  }

  func remove(id: ObjectIdentifier) {
    slotsByID.removeValue(forKey: id)?.observer = nil
    if slotsByID.count * 4 <= slots.count { sweep() }
  }

  /// Drops the slots of observers that were removed or deallocated.
  @usableFromInline func sweep() {
    let all = slots
    slots = all.filter { $0.observer != nil }
    slots.reserveCapacity(2 * slots.count)
    if slotsByID.count > slots.count { slotsByID = slotsByID.filter { $0.value.observer != nil } }
    extendLifetime(all)
  }

  @inlinable func notify(of node: SourceNode<State>, around change: @MainActor () -> Void) {
    // Holding the old state makes reducers copy the arrays that they edit, so it is held only for observers.
    guard !slots.isEmpty else { return change() }
    let old = node.value
    for slot in slots { if let observer = slot.observer { slot.willChange(observer, old) } }
    // An observer that is added from here on is given the new state as it is added.
    let slots = slots
    change()
    let new = node.value
    var hasDeallocatedObserver = false
    for slot in slots {
      if let observer = slot.observer { slot.didChange(observer, new, old) } else { hasDeallocatedObserver = true }
    }
    if hasDeallocatedObserver { sweep() }
  }
}

/// One observer, whatever its type. It holds closures because Swift never specialises an override in a generic class.
@MainActor @usableFromInline final class ObserverSlot<State> {
  /// Unchecked for `dispatch`. Safe: it is weak, so an access releases nothing.
  @exclusivity(unchecked) @usableFromInline weak var observer: AnyObject?
  /// How many view-model contexts keep it in the store.
  var contextCount: Int = 0
  @usableFromInline let willChange: @MainActor (AnyObject, State) -> Void
  @usableFromInline let didChange: @MainActor (AnyObject, State, State) -> Void

  @inlinable init<Observer: StateObserver>(_ observer: Observer, project: @escaping (State) -> Observer.State) {
    self.observer = observer
    // The casts are safe because the closures are only ever given this slot's own observer.
    willChange = { unsafeDowncast($0, to: Observer.self).willChange(state: project($1)) }
    didChange = { unsafeDowncast($0, to: Observer.self).didChange(state: project($1), oldState: project($2)) }
  }
}
