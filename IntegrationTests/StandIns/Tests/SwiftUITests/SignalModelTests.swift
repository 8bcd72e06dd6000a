import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import Testing

/// A view model of signals, with no `@Observable`.
@MainActor private final class NameForm {
  let name: ValueSignal<String> = ValueSignal("")
  let problem: CurrentValue<String?>

  init() {
    problem = name.select { $0.isEmpty ? "Enter a name." : nil }
  }
}

private struct NameFormView: View {
  let form: NameForm

  var body: some View {
    TextField("Name", text: form.name.binding)
    if let problem = form.problem.value { Text(problem) }
  }
}

/// An immutable view model. Its screen has a `CurrentValue` of it.
private struct Loans: Equatable {
  let count: Int
  let borrow: Command<Void>
}

private struct LoansRoute: Route {}

private struct LoansView: View {
  let loans: CurrentValue<Loans>

  var body: some View {
    Text("\(loans.value.count) on loan")
    Button("Borrow") { loans.value.borrow() }
  }
}

@MainActor @Suite(.remvvm) struct SignalModelTests {
  let library: Library = Library()
  let views: ViewTable<AnyView> = ViewTable()

  init() {
    let store = library.store
    let borrow = Command<Void> { store.dispatch(action: Borrow()) }
    library.routes.screen(LoansRoute.self) { _ in store.select(\.loans).select { Loans(count: $0, borrow: borrow) } }
    views.addView(CurrentValue<Loans>.self) { loans, _ in LoansView(loans: loans) }
    views.addView(PageViewModel.self) { page, _ in Text(page.name) }
  }

  @Test func aFieldEditsASignalAndTheViewFollowsWhatIsDerivedFromIt() async throws {
    let form = NameForm()
    let renderer = Renderer(NameFormView(form: form))
    #expect(renderer.texts == ["", "Enter a name."])

    try #require(renderer.top.page.fields["Name"]).wrappedValue = "Ada"
    await renderer.rest()
    #expect(form.name.value == "Ada" && renderer.texts == ["Ada"])

    form.name.value = ""
    await renderer.rest()
    #expect(renderer.texts == ["", "Enter a name."])
  }

  @Test func aChangeReachesAnImmutableViewModelInEveryTab() async throws {
    let navigator = library.navigator(showing: .tabs([LoansRoute(), PageRoute("other")]))
    let renderer = Renderer(NavigatorView(navigator, views: views))
    renderer.top.tabs[1].select()
    navigator.top.router.push(LoansRoute())
    await renderer.rest()
    try await renderer.tap("Borrow")
    #expect(renderer.texts == ["1 on loan"])

    renderer.top.tabs[0].select()
    await renderer.rest()
    #expect(navigator.state.selectedIndex == 0 && renderer.texts == ["1 on loan"])
  }
}
