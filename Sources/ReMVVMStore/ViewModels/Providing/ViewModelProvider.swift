/// Finds or builds the view models of one store, without retaining the store.
///
/// A context has one view model for each type and key. It is built on first use, by the context's own factory or else by
/// the current state's. If it is a ``StateObserver`` it is added to the store, once, until its context ends.
/// A view model that is asked for without a context is built anew, and belongs to the caller.
@MainActor public struct ViewModelProvider {
  package let dispatcher: Dispatcher
  /// What is being built. Tasks inherit the provider, but find this gone.
  weak var build: Build?

  /// The view model of that type and key, or `nil` if no factory builds one.
  public func viewModel<ViewModel>(
    for context: (any ViewModelContext)? = nil, key: String? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) -> ViewModel? {
    try? requireViewModel(ViewModel.self, for: context, key: key, fileID: fileID, line: line)
  }

  /// The view model of that type and key.
  ///
  /// - Throws: ``MissingViewModel``, which names the type, the key and the remedy.
  public func requireViewModel<ViewModel>(
    _ type: ViewModel.Type = ViewModel.self, for context: (any ViewModelContext)? = nil, key: String? = nil,
    fileID: StaticString = #fileID, line: UInt = #line
  ) throws(MissingViewModel) -> ViewModel {
    let site = CallSite(fileID, line)
    let owner = context?.viewModelStore
    let slot = ViewModelStore.Slot(type: ObjectIdentifier(type), key: key)
    if let kept = owner?.viewModels[slot], let viewModel = kept as? ViewModel { return viewModel }

    var name: String { key.map { "\(type) with the key \"\($0)\"" } ?? "\(type)" }
    func missing(_ problem: String, _ remedy: String) -> MissingViewModel {
      MissingViewModel(type: type, key: key, problem: problem, remedy: remedy)
    }
    guard let store else {
      throw missing("\(name) was asked for after its store was freed.", "Keep the store for as long as its screens.")
    }
    guard owner?.lifetime.isEnded != true else {
      throw missing(
        "\(name) was asked for after its context had ended.", "Ask for it while the screen is alive, and keep it.")
    }
    guard owner?.slotsBeingBuilt.insert(slot).inserted != false else {
      let remedy = "Break the cycle: pass one view model to the other after both exist."
      let error = missing("\(name) was asked for while it was being built.", remedy)
      Misuse.report(error.problem, remedy: error.remedy, at: site)
      throw error
    }
    defer { owner?.slotsBeingBuilt.remove(slot) }

    let made = building(in: owner?.lifetime) { () -> ViewModel? in
      for factory in owner?.factories ?? [] {
        if let viewModel = factory.makeRegistered(type, key: key) { return viewModel }
      }
      let factory = store.state(as: (any StoreState).self)?.factory ?? InitializableViewModelFactory()
      return factory.make(type, key: key)
    }
    guard let viewModel = made else {
      let remedy =
        "Conform it to Initializable, or conform the state to StoreState and call `factory.add { key in … }`."
      throw missing("No factory builds \(name).", remedy)
    }
    if owner?.lifetime.isEnded == false { owner?.viewModels[slot] = viewModel }
    if let owner { owner.didBuild(viewModel, owner.lifetime) }
    connect(viewModel, in: owner?.lifetime, at: site)
    return viewModel
  }

  package var store: (any AnyStore)? { dispatcher.store }

  /// Notes a newly built view model and, if it is an observer, adds it to the store until `lifetime` ends.
  package func connect(_ viewModel: Any, in lifetime: Lifetime?, at site: CallSite) {
    StoreLookup.setOwner(of: viewModel, to: dispatcher)
    guard let observer = viewModel as? any StateObserver, let store else { return }
    withoutTracking { store.add(observer: observer, fileID: site.fileID, line: site.line) }
    if let lifetime { store.keep(observer, during: lifetime) }
  }
}

extension ViewModelProvider {
  /// Makes a provider for `store`.
  public init<State>(with store: Store<State>) {
    dispatcher = store.dispatcher
  }

  /// Runs `body` with `remvvm` meaning this provider's store, on that store's clock.
  ///
  /// A view may be what asks for a view model, but it does not depend on what that reads while it is built.
  package func building<Value>(in lifetime: Lifetime?, viewOf entry: NavigationEntry? = nil, _ body: () -> Value)
    -> Value
  {
    let build = Build(lifetime: lifetime, entry: entry)
    defer { extendLifetime(build) }
    let provider = ViewModelProvider(dispatcher: dispatcher, build: build)
    return withoutTracking { StoreLookup.scoped.withValue(provider) { dispatcher.lifetime.clock.asCurrent(body) } }
  }
}
