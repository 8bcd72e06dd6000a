/// A factory made of closures and other factories.
///
///     let factory = CompositeViewModelFactory()
///     factory.add { key in ShelfViewModel(name: key) }
///     factory.add(from: AppState.self) { state, _ in state.member.map(CardViewModel.init) }
///
/// Closures and factories are tried from the newest to the oldest, and the first that builds a view model wins.
/// ``Initializable`` types are the fallback. A closure is called only for exactly the type that it returns.
@MainActor public final class CompositeViewModelFactory: ViewModelFactory {
  fileprivate var factories: [any ViewModelFactory] = []

  /// Makes a factory that builds only ``Initializable`` types.
  public nonisolated init() {}

  /// Adds a closure that is given the key. It may return `nil` to leave the view model to earlier additions.
  public func add<ViewModel>(_ make: @escaping @MainActor (_ key: String?) -> ViewModel?) {
    factories.append(ClosureFactory(make: make))
  }

  /// Adds a closure that is given the store's current state, or a substate, and so need not capture the store.
  public func add<State, ViewModel>(
    from _: State.Type, fileID: StaticString = #fileID, line: UInt = #line,
    _ make: @escaping @MainActor (_ state: State, _ key: String?) -> ViewModel?
  ) {
    add { key -> ViewModel? in
      let site = CallSite(fileID, line)
      guard let store = StoreLookup.provider(at: site).store else { return nil }
      if let state = store.state(as: State.self) { return make(state, key) }
      store.reportMissing(State.self, for: "The factory of \(ViewModel.self)", at: site)
      return nil
    }
  }

  /// Adds another factory, such as a feature module's. Anything added to that factory later is used too.
  public func add(factory: any ViewModelFactory) {
    factories.append(factory)
  }

  /// Builds a new view model with the latest addition that can.
  public func make<ViewModel>(_ type: ViewModel.Type, key: String?) -> ViewModel? {
    makeRegistered(type, key: key) ?? InitializableViewModelFactory().make(type, key: key)
  }
}

extension ViewModelFactory {
  /// Like `make`, but without a composite's fallback to `Initializable`, which would shadow the factories tried later.
  func makeRegistered<ViewModel>(_ type: ViewModel.Type, key: String?) -> ViewModel? {
    guard let composite = self as? CompositeViewModelFactory else { return make(type, key: key) }
    for factory in composite.factories.reversed() {
      if let viewModel = factory.makeRegistered(type, key: key) { return viewModel }
    }
    return nil
  }
}

private struct ClosureFactory<Product>: ViewModelFactory {
  let make: @MainActor (String?) -> Product?

  func make<ViewModel>(_ type: ViewModel.Type, key: String?) -> ViewModel? {
    guard type == Product.self, let made = make(key) else { return nil }
    return made as? ViewModel
  }
}
