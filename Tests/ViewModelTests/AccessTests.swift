import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private final class Screen: ViewModelContext, ReMVVMDriven {
  let viewModelStore = ViewModelStore()
  @Provided var shelf: ShelfViewModel?
  @Provided(key: "!") var card: Card?
}

@MainActor private struct Panel: Initializable {
  @Provided var shelf: ShelfViewModel?
  @Provided var sign: SignViewModel?
}

@MainActor @Suite(.remvvm) struct AccessTests {
  private let town = Store.library(Library(factory: CompositeViewModelFactory.cards("town")))
  private let village = Store.library(Library(name: "village"))

  @Test func whileAFactoryRunsRemvvmMeansThatProvidersStore() throws {
    let sign: SignViewModel = try ReMVVM.using(town) { try ViewModelProvider(with: village).requireViewModel() }
    ReMVVM.using(town) { sign.remvvm.dispatch(action: Borrow()) }
    #expect(sign.name == "village")
    #expect([town, village].map(\.state.shelf.loans) == [0, 1])
  }

  @Test func aStoreScopedToATaskIsSeenByThatTaskAlone() async {
    let tasks = [town, village].map { store in
      Task { await ReMVVM.using(store) { await Task { SignViewModel().name }.value } }
    }
    #expect(await [tasks[0].value, tasks[1].value] == ["town", "village"])
  }

  @Test func remvvmDoesNotKeepItsStore() async {
    var sign: SignViewModel?
    await expectReleased {
      let store = Store.library()
      sign = ReMVVM.using(store) { SignViewModel() }
      return store
    }
    sign?.remvvm.dispatch(action: Borrow())
    #expect(sign?.name == "town")
    #expect(sign?.remvvm.stateSubject.state == nil)
  }

  @Test func inAContextAProvidedPropertyIsThatContextsViewModel() throws {
    try ReMVVM.using(town) {
      let screen = Screen()
      let shelf: ShelfViewModel = try screen.remvvm.requireViewModel(for: screen)
      #expect(screen.shelf === shelf)
      #expect(screen.card == Card(text: "town!"))
      #expect(screen.remvvm.viewModel(for: screen) == Card(text: "town"))
    }
  }

  @Test func elsewhereAProvidedPropertyOwnsItsViewModel() async throws {
    try await expectReleased {
      try ReMVVM.using(town) {
        let panel = Panel()
        #expect(panel.shelf === panel.shelf && panel.shelf !== Panel().shelf)
        return try #require(panel.shelf)
      }
    }
  }

  @Test func aProvidedPropertyStaysWithTheStoreThatItsOwnerWasBuiltFor() throws {
    let panel: Panel = try ViewModelProvider(with: village).requireViewModel()
    #expect(ReMVVM.using(town) { panel.sign?.name } == "village")
  }

  @Test func aMockSubjectPushesStatesToObserversAndSelections() {
    let mock = MockStateSubject(state: Shelf())
    let observer = ShelfViewModel()
    let lifetime = Lifetime()
    let selected = Log<Int>()
    mock.any.add(observer: observer)
    mock.any.select(\.loans).subscribe(in: lifetime, selected.add)
    mock.state = Shelf()
    mock.state.loans = 1
    mock.any.remove(observer: observer)
    mock.state.loans = 2
    #expect(observer.seen == [0, 0, 1])
    #expect(selected.values == [0, 1, 2])
    lifetime.end()
  }

  @Test func aMocksSubjectOutlivesTheMock() {
    let subject = MockStateSubject(state: Shelf(loans: 3)).any
    #expect(subject.state == Shelf(loans: 3))
  }

  @Test func aSubjectFollowsASubstateAndReportsOneThatTheStoreCannotSupply() {
    struct Desk<State>: ReMVVMDriven, StateAssociated {}
    ReMVVM.using(town) {
      let loans = Desk<Shelf>.remvvm.stateSubject.select(\.loans)
      town.dispatch(action: Borrow())
      #expect(loans.value == 1)
      let reports = misuse { #expect(Desk<Int>.remvvm.stateSubject.state == nil) }
      #expect(reports.map(\.problem) == ["A state subject needs Int, which a store of Library cannot supply."])
    }
  }

  @Test func aStateSubjectGivesItsWholeStateAsACurrentValue() {
    struct ShelfReader: ReMVVMDriven, StateAssociated { typealias State = Shelf }
    let store = Store.library()
    let seen = Log<Shelf>()
    ReMVVM.using(store) { ShelfReader.remvvm.stateSubject }.signal.subscribe(in: store.lifetime, seen.add)
    store.dispatch(action: Borrow())
    #expect(seen.values == [Shelf(loans: 0), Shelf(loans: 1)])
  }
}

#if os(macOS) || os(Linux)
  /// Each runs in a process of its own, so that no other test sees its app-wide store.
  struct AppWideStoreTests {
    @Test func theAppWideStoreIsKeptUntilReplacedAndAScopedOneComesFirst() async {
      await #expect(processExitsWith: .success) {
        await MainActor.run {
          ReMVVM.initialize(with: .library(Library(name: "first")))
          let first = SignViewModel()
          #expect(first.name == "first")
          #expect(ReMVVM.using(.library(Library(name: "scoped"))) { SignViewModel().name } == "scoped")
          ReMVVM.initialize(with: .library(Library(name: "second")))
          #expect(Panel().sign?.name == "second")
          #expect(first.remvvm.stateSubject.state == nil)
        }
      }
    }

    @Test func usingRemvvmBeforeAnyStoreExistsStopsWithWhatToCall() async throws {
      let result = try await #require(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        await MainActor.run { _ = SignViewModel() }
      }
      let message = String(decoding: result.standardErrorContent, as: UTF8.self)
      #expect(
        message.contains("`remvvm` was used where no store has been named. Call `ReMVVM.initialize(with: store)`"))
    }

    @Test func selectingFromAFreedStoreStopsWithTheRemedy() async throws {
      let result = try await #require(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        await MainActor.run { _ = ReMVVM.using(.library()) { SignViewModel() }.remvvm.stateSubject.select(\.name) }
      }
      let message = String(decoding: result.standardErrorContent, as: UTF8.self)
      #expect(message.contains("The store of Library has been freed. Keep the store"))
    }
  }
#endif
