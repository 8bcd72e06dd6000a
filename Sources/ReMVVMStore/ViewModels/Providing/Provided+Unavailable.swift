import Observation

// The `@Observable` macro turns a stored property into a computed one, which cannot have a property wrapper. These two
// match the code that it then generates, so that one of the compiler's errors gives the remedy.

extension Provided {
  /// Matches the storage that `@Observable` generates for a property with no key.
  @available(*, unavailable, message: "In an `@Observable` class, write `@ObservationIgnored @Provided`.")
  public init(wrappedValue: ViewModel?) { fatalError() }
}

extension Observable {
  /// Matches the setter that `@Observable` generates.
  @available(*, unavailable, message: "In an `@Observable` class, write `@ObservationIgnored @Provided`.")
  public func shouldNotifyObservers<ViewModel>(_: Provided<ViewModel>, _: ViewModel?) -> Bool { true }
}
