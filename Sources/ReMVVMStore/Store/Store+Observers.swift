extension Store {
  /// Adds an observer, and gives it the current state at once.
  ///
  /// Observers are held weakly and called in the order they were added. Adding one again does nothing.
  @inlinable public func add<Observer: StateObserver>(
    observer: Observer, fileID: StaticString = #fileID, line: UInt = #line
  ) where Observer.State == State {
    add(observer, at: CallSite(fileID, line)) { $0 }
  }

  /// Adds an observer of the slice at `keyPath`.
  @inlinable public func add<Observer: StateObserver>(
    observer: Observer, at keyPath: KeyPath<State, Observer.State>, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    add(observer, at: CallSite(fileID, line)) { $0[keyPath: keyPath] }
  }

  /// Adds an observer of a registered substate, or of a protocol that the state conforms to.
  ///
  /// If the store cannot supply the observer's state, that is reported as ``Misuse``.
  public func add<Observer: StateObserver>(observer: Observer, fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    guard let project = projection(to: Observer.State.self) else {
      return reportMissing(Observer.State.self, for: "The observer \(Observer.self)", at: site)
    }
    add(observer, at: site, project: project)
  }

  /// Removes an observer. It is never called again, even for the action that is in progress.
  public func remove(observer: some StateObserver) {
    observers.remove(id: ObjectIdentifier(observer))
  }

  /// Removes an observer once `lifetime`, and every other that was given for it, has ended. A factory may return the same
  /// object to several contexts.
  package func keep(_ observer: any StateObserver, during lifetime: Lifetime) {
    guard let slot = observers.slotsByID[ObjectIdentifier(observer)] else { return }
    slot.contextCount += 1
    lifetime.onEnd { [weak self] in
      slot.contextCount -= 1
      if slot.contextCount == 0, let observer = slot.observer as? any StateObserver { self?.remove(observer: observer) }
    }
  }

  @inlinable func add<Observer: StateObserver>(
    _ observer: Observer, at site: CallSite, project: @escaping (State) -> Observer.State
  ) {
    guard observers.insert(ObserverSlot(observer, project: project), id: ObjectIdentifier(observer)) else { return }
    pipeline.whileBusy(at: site) { observer.didChange(state: project(stateNode.value), oldState: nil) }
  }
}
