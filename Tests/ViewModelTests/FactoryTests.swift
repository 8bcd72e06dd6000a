import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct FactoryTests {
  private struct Greeting: Initializable {
    var text = "default"
  }

  private let factory = CompositeViewModelFactory()

  @Test func theLatestAdditionThatBuildsSomethingWins() {
    factory.add { _ in Card(text: "general") }
    factory.add { key in key == "gold" ? Card(text: "special") : nil }
    #expect(["gold", "other"].map { factory.make(Card.self, key: $0)?.text } == ["special", "general"])
    #expect(factory.make(Int.self, key: nil) == nil)
  }

  @Test func aNestedFactoryCountsWithItsLaterAdditionsAndInitializableComesLast() {
    let nested = CompositeViewModelFactory()
    factory.add(factory: CompositeViewModelFactory())
    #expect(factory.make(Greeting.self, key: nil)?.text == "default")
    factory.add { _ in Greeting(text: "outer") }
    factory.add(factory: nested)
    #expect(factory.make(Greeting.self, key: nil)?.text == "outer")
    nested.add { _ in Greeting(text: "nested") }
    #expect(factory.make(Greeting.self, key: nil)?.text == "nested")
  }

  @Test func aClosureIsGivenTheCurrentStateAndSoNeedNotKeepTheStore() async {
    factory.add(from: Shelf.self) { shelf, key in Card(text: "\(shelf.loans) \(key ?? "")") }
    await expectReleased {
      let store = Store.library(Library(factory: factory))
      store.dispatch(action: Borrow())
      #expect(ViewModelProvider(with: store).viewModel(key: "out") == Card(text: "1 out"))
      return store
    }
  }

  @Test func aClosureWhoseStateTheStoreCannotSupplyIsReported() {
    factory.add(from: Int.self) { _, _ in Card(text: "") }
    let store = Store.library(Library(factory: factory))
    let reports = misuse { #expect(ViewModelProvider(with: store).viewModel() == Card?.none) }
    #expect(reports.map(\.problem) == ["The factory of Card needs Int, which a store of Library cannot supply."])
  }

  @Test func aStateThatNamesNoFactoryBuildsInitializableTypes() {
    struct Plain: StoreState {}
    let conforming = Store(with: Plain())
    let other = Store(with: 0)
    for provider in [ViewModelProvider(with: conforming), ViewModelProvider(with: other)] {
      #expect((provider.viewModel() as Greeting?)?.text == "default")
    }
  }
}
