/// A live screen: the view-model context of one entry in a navigator's state.
///
/// It ends when it leaves the state. It stays alive while it is covered or its tab is hidden. After it has ended, its
/// view models stay readable for as long as a departing view retains the entry.
@MainActor public final class NavigationEntry: Identifiable, ViewModelContext {
  /// The id of its entry in the state.
  public nonisolated let id: NavigationID
  /// The router that navigates on behalf of this screen.
  public let router: Router<any Route>
  /// Keeps the screen's view models. Its `child(factory:)` makes a context for a panel.
  public let viewModelStore: ViewModelStore
  /// The view model that its route was registered with, or that of the first screen of its flow.
  public private(set) var viewModel: Any = ()
  /// Its column, or `nil` outside a split view.
  public let column: SplitColumn?

  /// For a view table's closure to tell its host what the view has no room for.
  package var hostValue: Any?

  let provider: ViewModelProvider
  /// Combines the factory of its route with those of the enclosing flows.
  let factory: CompositeViewModelFactory = CompositeViewModelFactory()

  init(_ item: NavigationState.Entry, router: Router<any Route>, provider: ViewModelProvider) {
    id = item.id
    column = item.column
    self.router = router
    self.provider = provider
    viewModelStore = ViewModelStore(
      lifetime: router.lifetime, factories: [factory], provider: provider, keepsViewModels: true)
  }

  /// Ends when the entry leaves the navigator.
  public var lifetime: Lifetime { router.lifetime }

  /// The entry whose view a ``ViewTable`` is making at this point of the program.
  package static var ofViewBeingMade: NavigationEntry? { StoreLookup.scoped.wrappedValue?.build?.entry }

  func build(_ make: (Router<any Route>) -> Any) {
    viewModel = provider.building(in: lifetime) { make(router) }
    viewModelStore.adopt(viewModel)
    provider.connect(viewModel, in: lifetime, at: CallSite(#fileID, #line))
  }
}
