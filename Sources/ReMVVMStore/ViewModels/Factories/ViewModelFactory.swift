/// Builds view models. While it runs, `remvvm` refers to the store that the view model is for.
@MainActor public protocol ViewModelFactory: Sendable {
  /// Builds a new view model, or returns `nil` if this factory has none of that type for that key.
  func make<ViewModel>(_ type: ViewModel.Type, key: String?) -> ViewModel?
}

/// A view model that needs nothing passed in, and so needs no registration.
@MainActor public protocol Initializable {
  /// Makes the view model. Here `Self.remvvm` refers to the store that it is for.
  init()
}

/// Builds every ``Initializable`` type.
public struct InitializableViewModelFactory: ViewModelFactory {
  /// Makes the factory.
  public nonisolated init() {}

  /// Builds a new view model if its type is ``Initializable``, whatever the key.
  public func make<ViewModel>(_ type: ViewModel.Type, key: String?) -> ViewModel? {
    (type as? any Initializable.Type)?.init() as? ViewModel
  }
}

/// A store's state that chooses the factory of its view models.
///
/// A reducer can swap the factory. That changes what is built from then on, and does not affect existing view models.
public protocol StoreState {
  /// The factory of view models. The default builds ``Initializable`` types, as does a state that does not conform.
  var factory: any ViewModelFactory { get }
}

extension StoreState {
  /// Builds ``Initializable`` types.
  public var factory: any ViewModelFactory { InitializableViewModelFactory() }
}
