#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension View {
    /// Gives `store` to the views inside, and retains it. For a preview, give a store with just the state to show.
    ///
    ///     ShelfView().store(Store(with: LibraryState(loans: 2)))
    ///
    /// A ``NavigatorView`` gives its navigator's store. With neither, views use the same store as `remvvm`.
    public func store<Root>(_ store: Store<Root>) -> some View {
      environment(\.dispatch, DispatchAction(store.dispatcher))
        .environment(\.storeAccess, StoreAccess(provider: ViewModelProvider(with: store), store: store))
    }

    /// Gives the views inside the store and the view models of `entry`. A ``NavigatorView`` does this for its screens.
    ///
    ///     views.add(ShelfViewModel.self) { UIHostingController(rootView: ShelfView(viewModel: $0).entry($1)) }
    public func entry(_ entry: NavigationEntry) -> some View {
      let provider = entry.router.navigator?.provider
      return environment(\.dispatch, DispatchAction(provider?.dispatcher ?? Dispatcher { _ in }))
        .environment(\.storeAccess, StoreAccess(provider: provider, context: entry.viewModelStore))
    }
  }

  /// Dispatches to the store of the environment.
  ///
  ///     @Environment(\.dispatch) private var dispatch
  ///     Button("Borrow") { dispatch(Borrow(count: 1)) }
  public struct DispatchAction: Sendable {
    private var explicitDispatcher: Dispatcher?

    fileprivate init() {}

    /// Dispatches through `dispatcher`. For a preview:
    ///
    ///     ShelfView().environment(\.dispatch, DispatchAction(Dispatcher { print($0) }))
    public init(_ dispatcher: Dispatcher) {
      explicitDispatcher = dispatcher
    }

    /// Dispatches `action`.
    @MainActor public func callAsFunction(
      _ action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID, line: UInt = #line
    ) {
      let dispatcher = explicitDispatcher ?? StoreLookup.provider(at: CallSite(fileID, line)).dispatcher
      dispatcher.dispatch(action: action, fileID: fileID, line: line)
    }
  }

  /// Where a view finds its state and its view models.
  struct StoreAccess: Sendable {
    var provider: ViewModelProvider?
    var context: ViewModelStore?
    /// Retains the store, which in a preview has no other owner.
    var store: (any AnyObject & Sendable)?

    @MainActor func provider(at site: CallSite) -> ViewModelProvider { provider ?? StoreLookup.provider(at: site) }
  }

  extension EnvironmentValues {
    private struct DispatchKey: EnvironmentKey {
      static let defaultValue: DispatchAction = DispatchAction()
    }

    private struct StoreKey: EnvironmentKey {
      static let defaultValue: StoreAccess = StoreAccess()
    }

    /// Dispatches to the store that a view was given, or else to the same store as `remvvm`.
    public var dispatch: DispatchAction {
      get { self[DispatchKey.self] }
      set { self[DispatchKey.self] = newValue }
    }

    var storeAccess: StoreAccess {
      get { self[StoreKey.self] }
      set { self[StoreKey.self] = newValue }
    }
  }
#endif
