import Observation

// Names from the original ReMVVM, and likely mistakes. None can be used: each makes the compiler say what to write instead.

extension ReMVVM where Base == Never {
  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// Where ReMVVM 1 declared `initialize(with:)`. It is a property because, for a nested type, the compiler would only
  /// report an error about `Base`.
  @available(*, unavailable, message: "Call `ReMVVM.initialize(with:)`.")
  public static var Config: ReMVVM<Never>.Type { ReMVVM<Never>.self }
}

extension ReMVVM {
  /// The earlier spelling of `viewModel(for:key:)`.
  @available(*, unavailable, renamed: "viewModel(for:key:)")
  public func viewModel<ViewModel>(for context: (any ViewModelContext)?, for key: String?) -> ViewModel? { nil }
}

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
