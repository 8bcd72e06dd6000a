import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private final class Ticker: ReMVVMDriven, Initializable {
  let lifetime = Ticker.remvvm.makeLifetime()
}

@MainActor @Suite(.remvvm) struct ProviderTests {
  private let store = Store.library()
  private let context = ViewModelStore()
  private var provider: ViewModelProvider { ViewModelProvider(with: store) }

  private func shelf(for context: ViewModelStore?, key: String? = nil) throws -> ShelfViewModel {
    try provider.requireViewModel(for: context, key: key)
  }

  private func use(_ factory: any ViewModelFactory) {
    store.dispatch(action: Edit { $0.factory = factory })
  }

  @Test func thereIsOneInstanceForEachContextTypeAndKey() throws {
    let first = try shelf(for: context)
    let _: Ticker = try provider.requireViewModel(for: context)
    #expect(try shelf(for: context) === first)
    #expect(try shelf(for: context, key: "a") === shelf(for: context, key: "a"))
    #expect(try shelf(for: context, key: "a") !== first)
    #expect(try shelf(for: ViewModelStore()) !== first)
  }

  @Test func aViewModelIsBuiltOnFirstUseByTheCurrentStatesFactoryWhichAReducerCanSwap() {
    #expect(provider.viewModel(for: context) == Card?.none)
    use(CompositeViewModelFactory.cards("old"))
    #expect(provider.viewModel(for: context) == Card(text: "old"))
    use(CompositeViewModelFactory.cards("new"))
    #expect(provider.viewModel(for: context) == Card(text: "old"))
    #expect(provider.viewModel(for: context, key: "!") == Card(text: "new!"))
  }

  @Test func anObserverOfASubstateIsSubscribedOnceUntilItsContextEnds() throws {
    let viewModel = try shelf(for: context)
    _ = try shelf(for: context)
    store.dispatch(action: Borrow())
    context.lifetime.end()
    store.dispatch(action: Borrow())
    #expect(viewModel.seen == [0, 1])
  }

  @Test func anObserverThatContextsShareIsSubscribedUntilTheLastEnds() throws {
    let shared = ShelfViewModel()
    let other = ViewModelStore()
    let factory = CompositeViewModelFactory()
    factory.add { _ in shared }
    use(factory)
    #expect(try shelf(for: context) === shelf(for: other))
    for ending in [context, other] {
      ending.lifetime.end()
      store.dispatch(action: Borrow())
    }
    #expect(shared.seen == [0, 1])
  }

  @Test func anObserverWhoseStateTheStoreCannotSupplyIsReportedByName() {
    let stranger = Store(with: 0)
    let reports = misuse { _ = ViewModelProvider(with: stranger).viewModel() as ShelfViewModel? }
    #expect(reports.map(\.problem) == ["The observer ShelfViewModel needs Shelf, which a store of Int cannot supply."])
  }

  @Test func aViewModelIsFreedWithItsContext() async throws {
    try await expectReleased { try shelf(for: ViewModelStore()) }
    try await expectReleased {
      let parent = ViewModelStore()
      return try withExtendedLifetime(parent) { try shelf(for: parent.child()) }
    }
    try await expectReleased {
      defer { context.lifetime.end() }
      return try shelf(for: context)
    }
  }

  @Test func aContextThatEndsWhileItsViewModelIsBuiltDoesNotKeepIt() async throws {
    let factory = CompositeViewModelFactory()
    factory.add { [context] _ in
      context.lifetime.end()
      return ShelfViewModel()
    }
    use(factory)
    try await expectReleased { try shelf(for: context) }
  }

  @Test func withoutAContextTheCallerOwnsIt() async throws {
    let viewModel = try shelf(for: nil)
    store.dispatch(action: Borrow())
    #expect(viewModel.seen == [0, 1])
    #expect(try shelf(for: nil) !== viewModel)
    try await expectReleased { try shelf(for: nil) }
  }

  @Test func aChildContextHasItsOwnViewModelsAndItsParentsFactories() throws {
    use(CompositeViewModelFactory.cards("state"))
    let parent = ViewModelStore(factory: CompositeViewModelFactory.cards("parent"))
    let plain = parent.child()
    let own = parent.child(factory: CompositeViewModelFactory.cards("child"))
    #expect([plain, own].map { provider.viewModel(for: $0) } == [Card(text: "parent"), Card(text: "child")])
    #expect(try shelf(for: plain) !== shelf(for: parent))
    parent.lifetime.end()
    #expect(plain.lifetime.isEnded)
  }

  @Test(arguments: [false, true]) func aViewModelsLifetimeHasItsStoresClockAndEndsWithItsContext(ownClock: Bool) throws
  {
    let store = Store.library(clock: ownClock ? ManualClock() : .current)
    let provider = ViewModelProvider(with: store)
    let tickers: [Ticker] = try [context, nil].map { try provider.requireViewModel(for: $0) }
    #expect(tickers.allSatisfy { $0.lifetime.clock === store.lifetime.clock })
    context.lifetime.end()
    #expect(tickers.map(\.lifetime.isEnded) == [true, false])
  }

  @Test func theThrowingLookUpNamesTheTypeTheKeyAndTheRemedy() {
    func failure(_ provider: ViewModelProvider, key: String? = nil) -> String? {
      #expect(throws: MissingViewModel.self) { try provider.requireViewModel(Card.self, for: context, key: key) }?
        .description
    }
    #expect(
      failure(provider, key: "gold") == """
        No factory builds Card with the key "gold". \
        Conform it to Initializable, or conform the state to StoreState and call `factory.add { key in … }`.
        """)
    #expect(
      failure(ViewModelProvider(with: .library()))
        == "Card was asked for after its store was freed. Keep the store for as long as its screens.")
    context.lifetime.end()
    #expect(
      failure(provider)
        == "Card was asked for after its context had ended. Ask for it while the screen is alive, and keep it.")
  }

  @Test func aViewModelThatNeedsItselfIsReportedRatherThanBuiltForever() {
    let factory = CompositeViewModelFactory()
    factory.add { [provider, context] _ -> Card? in provider.viewModel(for: context) }
    use(factory)
    let reports = misuse { #expect(provider.viewModel(for: context) == Card?.none) }
    #expect(reports.map(\.problem) == ["Card was asked for while it was being built."])
  }
}
