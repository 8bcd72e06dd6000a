/// Something that owns view models: a screen, a panel, a navigation entry.
@MainActor public protocol ViewModelContext {
  /// Where its view models are kept. It must be the same object every time.
  var viewModelStore: ViewModelStore { get }
}

/// Retains one view model for each type and key, and releases them all when it ends or is deallocated. It is a context
/// itself.
@MainActor public final class ViewModelStore: ViewModelContext {
  struct Slot: Hashable {
    let type: ObjectIdentifier
    let key: String?
  }

  /// Ends with the context. End it to end the context sooner.
  public let lifetime: Lifetime

  var viewModels: [Slot: Any] = [:]
  /// Detects a view model that is requested again while it is being built.
  var slotsBeingBuilt: Set<Slot> = []
  /// Asked before the state's factory, the innermost context's first.
  let factories: [any ViewModelFactory]
  /// The provider of the store that this context is tied to, if any. It takes precedence over the app-wide store.
  let provider: ViewModelProvider?
  /// Is told of each view model that it or a child builds, with that context's lifetime.
  var didBuild: @MainActor (Any, Lifetime) -> Void = { _, _ in }

  /// Makes the store of a context that has no parent.
  ///
  /// - Parameter factory: Asked before the state's factory.
  public convenience init(factory: (any ViewModelFactory)? = nil) {
    self.init(lifetime: Lifetime(), factories: factory.map { [$0] } ?? [], provider: nil)
  }

  /// - Parameter keepsViewModels: Whether the view models stay readable after `lifetime` ends, for a view that is still
  ///   animating out.
  package init(
    lifetime: Lifetime, factories: [any ViewModelFactory], provider: ViewModelProvider?, keepsViewModels: Bool = false
  ) {
    self.lifetime = lifetime
    self.factories = factories
    self.provider = provider
    // They are released after the access has ended, since a `deinit` may ask for another view model.
    if !keepsViewModels { lifetime.onEnd { [weak self] in if let self { _ = exchange(&viewModels, with: [:]) } } }
  }

  /// This store.
  public var viewModelStore: ViewModelStore { self }

  /// Makes a context for an embedded part, such as a panel. It has view models of its own and this context's factories.
  ///
  /// This context retains the child until the child ends: with this context, or sooner if you end its ``lifetime``.
  public func child(factory: (any ViewModelFactory)? = nil) -> ViewModelStore {
    let own = factory.map { [$0] } ?? []
    let child = ViewModelStore(lifetime: lifetime.child(), factories: own + factories, provider: provider)
    child.didBuild = didBuild
    child.lifetime.scope.keep(child)
    return child
  }

  /// Stores `viewModel` under its type with no key, as if a factory had built it.
  package func adopt(_ viewModel: Any) {
    viewModels[Slot(type: ObjectIdentifier(type(of: viewModel)), key: nil)] = viewModel
    didBuild(viewModel, lifetime)
  }
}
