/// A type that names the state, or the slice of it, that it works with.
public protocol StateAssociated {
  /// The store's state, a registered substate, or a protocol that the store's state conforms to.
  associatedtype State
}

/// An object that is notified of every state of a store. To be notified only of changes to one part, use a selection.
@MainActor public protocol StateObserver: AnyObject, StateAssociated {
  /// The store's state, a registered substate, or a protocol that the store's state conforms to.
  associatedtype State

  /// Called before an action is reduced. It does nothing by default.
  func willChange(state: State)

  /// Called after an action is reduced, and once when the observer is added, with no `oldState`.
  func didChange(state: State, oldState: State?)
}

extension StateObserver {
  /// Does nothing.
  @inlinable public func willChange(state: State) {}
}
