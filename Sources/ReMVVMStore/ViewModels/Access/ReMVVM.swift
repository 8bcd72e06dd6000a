/// A type that reaches the store through `remvvm`.
@MainActor public protocol ReMVVMDriven {}

extension ReMVVMDriven {
  /// Access to the current store.
  ///
  /// That is the store whose factory is running, or else the one passed to ``ReMVVM/using(_:_:)-(_,()->Value)``, or
  /// else the app-wide one. With none, this traps with a message that says what to call.
  public static var remvvm: ReMVVM<Self> { ReMVVM(provider: StoreLookup.provider(at: CallSite(#fileID, #line))) }

  /// Access to the store that this belongs to: that of the navigator or the provider that built it, or else the current one.
  public var remvvm: ReMVVM<Self> {
    let ofContext = (self as? any ViewModelContext)?.viewModelStore.provider
    return ReMVVM(provider: ofContext ?? StoreLookup.provider(for: self, at: CallSite(#fileID, #line)))
  }
}

/// The type of `remvvm`. It lets a `Base` dispatch actions, get view models and read state, and does not retain the
/// store.
@MainActor public struct ReMVVM<Base> {
  package let provider: ViewModelProvider

  /// The store's dispatcher.
  public var dispatcher: Dispatcher { provider.dispatcher }

  /// Dispatches `action` to the store.
  public func dispatch(
    action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    dispatcher.dispatch(action: action, fileID: fileID, line: line)
  }

  /// The view model of that type and key, or `nil` if no factory builds one. See ``ViewModelProvider``.
  public func viewModel<ViewModel>(
    for context: (any ViewModelContext)? = nil, key: String? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) -> ViewModel? {
    provider(for: context).viewModel(for: context, key: key, fileID: fileID, line: line)
  }

  /// The view model of that type and key. See ``ViewModelProvider``.
  ///
  /// - Throws: ``MissingViewModel``, which names the type, the key and the remedy.
  public func requireViewModel<ViewModel>(
    _ type: ViewModel.Type = ViewModel.self, for context: (any ViewModelContext)? = nil, key: String? = nil,
    fileID: StaticString = #fileID, line: UInt = #line
  ) throws(MissingViewModel) -> ViewModel {
    try provider(for: context).requireViewModel(type, for: context, key: key, fileID: fileID, line: line)
  }

  /// Makes a lifetime for the view model that is being built: `let lifetime = Self.remvvm.makeLifetime()`.
  ///
  /// It runs on the store's clock, and ends with the view model's context. With no context, it ends when the view model
  /// releases it.
  public func makeLifetime() -> Lifetime {
    let context = StoreLookup.scoped.wrappedValue?.build?.lifetime
    let clock = dispatcher.lifetime.clock
    if let context, context.clock === clock { return context.child() }
    let lifetime = Lifetime(clock: clock)
    context?.onEnd(lifetime.end)
    return lifetime
  }

  private func provider(for context: (any ViewModelContext)?) -> ViewModelProvider {
    context?.viewModelStore.provider ?? provider
  }
}

extension ReMVVM where Base: StateAssociated {
  /// The store's state, or the substate that `Base` names.
  public var stateSubject: AnyStateSubject<Base.State> { AnyStateSubject(dispatcher: dispatcher) }
}

extension ReMVVM where Base == Never {
  /// Makes `store` the app-wide store, and retains it until it is replaced.
  public static func initialize<State>(with store: Store<State>) {
    StoreLookup.appWide = store
  }

  /// Makes `remvvm` refer to `store` for `body` and the tasks that it starts, so that tests can run in parallel.
  public static func using<State, Value>(_ store: Store<State>, _ body: () throws -> Value) rethrows -> Value {
    defer { withExtendedLifetime(store) {} }
    return try StoreLookup.scoped.withValue(ViewModelProvider(with: store), operation: body)
  }

  /// Makes `remvvm` refer to `store` for an asynchronous `body` and the tasks that it starts.
  public static func using<State, Value>(
    _ store: Store<State>, _ body: @MainActor () async throws -> Value
  ) async rethrows -> Value {
    defer { withExtendedLifetime(store) {} }
    return try await StoreLookup.scoped.withValue(ViewModelProvider(with: store)) { try await body() }
  }
}
