/// Finds or builds the view models of one store, without retaining the store.
///
/// A context has one view model for each type and key. It is built on first use, by the context's own factory or else by
/// the current state's. If it is a ``StateObserver`` it is added to the store, once, until its context ends.
/// A view model that is asked for without a context is built anew, and belongs to the caller.
@MainActor public struct ViewModelProvider {
  package let dispatcher: Dispatcher

  /// Makes a provider for `store`.
  public init<State>(with store: Store<State>) {
    dispatcher = store.dispatcher
  }

  private init(_ dispatcher: Dispatcher) {
    self.dispatcher = dispatcher
  }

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

    guard let store else { throw MissingViewModel(type, key: key, reason: .storeIsGone) }
    guard owner?.lifetime.isEnded != true else { throw MissingViewModel(type, key: key, reason: .contextHasEnded) }
    guard owner?.slotsBeingBuilt.insert(slot).inserted != false else {
      let error = MissingViewModel(type, key: key, reason: .needsItself)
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
    guard let viewModel = made else { throw MissingViewModel(type, key: key, reason: .noFactory) }
    if owner?.lifetime.isEnded == false { owner?.viewModels[slot] = viewModel }
    if let owner { owner.built.add(viewModel, in: owner.lifetime) }
    connect(viewModel, in: owner?.lifetime, at: site)
    return viewModel
  }

  package var store: (any AnyStore)? { dispatcher.store }

  /// Lets a newly built object find this store through `remvvm` later on.
  package func noteBuilt(_ object: Any) {
    guard object is any ReMVVMDriven, let instance = classInstance(object) else { return }
    KnownStores.setOwner(of: instance, to: dispatcher)
  }

  /// Notes a newly built view model and, if it is an observer, adds it to the store until `lifetime` ends.
  package func connect(_ viewModel: Any, in lifetime: Lifetime?, at site: CallSite) {
    noteBuilt(viewModel)
    guard let observer = viewModel as? any StateObserver, let store else { return }
    withoutTracking { store.add(observer: observer, fileID: site.fileID, line: site.line) }
    if let lifetime { ObserverRefCount.keep(observer, in: store, during: lifetime) }
  }
}

/// What `remvvm` means at this point of the program.
extension ViewModelProvider {
  static let scoped = TaskLocal<ViewModelProvider?>(wrappedValue: nil)
  /// The only strong reference that the library keeps to a store. The app asks for it with `ReMVVM.initialize`.
  static var appWide: (provider: ViewModelProvider, store: AnyObject)?
  /// The lifetime of the context whose view model is being built. It is not task-local, since tasks must not inherit it.
  static private(set) var lifetimeOfBuild: Lifetime?

  /// - Parameter user: The object that asks, if there is one.
  package static func current(for user: Any? = nil, at site: CallSite) -> ViewModelProvider {
    if let provider = scoped.wrappedValue ?? appWide?.provider { return provider }
    let candidates = user.flatMap(classInstance).flatMap(KnownStores.owner).map { [$0] } ?? KnownStores.all
    guard candidates.count == 1 else {
      Misuse.stop(
        candidates.isEmpty
          ? "`remvvm` was used before any store exists." : "`remvvm` could mean any of \(candidates.count) stores.",
        remedy: "Call `ReMVVM.initialize(with: store)` at launch, or wrap the code in `ReMVVM.using(store) { … }`. "
          + "A view model that a navigator or a provider builds can instead keep `let remvvm = Self.remvvm`.",
        at: site)
    }
    return ViewModelProvider(candidates[0])
  }

  /// Runs `body` with `remvvm` meaning this provider's store, on that store's clock.
  ///
  /// A view may be what asks for a view model, but it does not depend on what that reads while it is built.
  package func building<Value>(in lifetime: Lifetime?, _ body: () -> Value) -> Value {
    let outer = exchange(&Self.lifetimeOfBuild, with: lifetime)
    defer { Self.lifetimeOfBuild = outer }
    return withoutTracking { Self.scoped.withValue(self) { dispatcher.lifetime.clock.asCurrent(body) } }
  }
}

/// A cast to `AnyObject` alone would box a struct.
private func classInstance(_ value: Any) -> AnyObject? {
  type(of: value) is AnyClass ? value as AnyObject : nil
}
