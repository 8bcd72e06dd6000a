/// The way of one action: middleware, reducers, observers, completions.
extension Store {
  /// Who handles one type of action.
  @usableFromInline final class ActionHandlers {
    @usableFromInline let slots: [MiddlewareSlot]
    @usableFromInline let reducers: [AnyReducer<State>.Handler]

    init(slots: [MiddlewareSlot], reducers: [AnyReducer<State>.Handler]) {
      self.slots = slots
      self.reducers = reducers
    }
  }

  @inlinable func handlers(for action: any StoreAction) -> ActionHandlers {
    handlersByType[ObjectIdentifier(type(of: action))] ?? addHandlers(for: action)
  }

  @usableFromInline func addHandlers(for action: any StoreAction) -> ActionHandlers {
    let handlers = ActionHandlers(
      slots: slots.filter { $0.handles(action) }, reducers: reducers.filter { $0.handles(action) })
    handlersByType.insert(handlers, for: ObjectIdentifier(type(of: action)))
    return handlers
  }

  @inlinable func launch(_ action: any StoreAction, at site: CallSite, owner: Scope?, cause: Int?) {
    let handlers = self.handlers(for: action)
    if handlers.slots.isEmpty, tracer == nil, owner == nil { return reduce(action, along: handlers, tracker: nil) }

    let tracker = tracer == nil ? nil : track(action, at: site, cause: cause)
    PendingAction(action, slots: handlers.slots, owner: owner, tracker: tracker, control: control).run()
  }

  @inlinable func reduce(_ action: any StoreAction, along handlers: ActionHandlers, tracker: ActionTracker?) {
    guard !handlers.reducers.isEmpty else { return tracker?.end(as: .reduced) ?? () }
    guard observers.slots.isEmpty else { return reduceForObservers(action, along: handlers, tracker: tracker) }
    for reducer in handlers.reducers { reducer.reduce(&source.current, action) }
    publish(handlers, to: tracker)
  }

  /// Holding the old state makes reducers copy the arrays that they edit, so it is held only for observers.
  @inlinable func reduceForObservers(_ action: any StoreAction, along handlers: ActionHandlers, tracker: ActionTracker?)
  {
    let old = state
    for slot in observers.slots { if let observer = slot.observer { slot.willChange(observer, old) } }
    for reducer in handlers.reducers { reducer.reduce(&source.current, action) }

    // Whoever is added from here on is given the new state as it is added.
    let audience = observers.slots
    publish(handlers, to: tracker)
    let new = state
    var lostOne = false
    for slot in audience {
      if let observer = slot.observer { slot.didChange(observer, new, old) } else { lostOne = true }
    }
    if lostOne { observers.sweep() }
  }

  @inlinable func publish(_ handlers: ActionHandlers, to tracker: ActionTracker?) {
    if stateBoundLifetimes.isEmpty, tracker == nil { source.publish() } else { publishInFull(handlers, to: tracker) }
  }

  /// Ends stretches and tells the tracer before any subscriber hears of the change.
  @usableFromInline func publishInFull(_ handlers: ActionHandlers, to tracker: ActionTracker?) {
    source.publish {
      endStateBoundLifetimes()
      tracker?.end(as: .reduced, by: handlers.reducers.map(\.origin))
    }
  }
}
