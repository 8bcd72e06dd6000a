import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

private struct NameView: View {
  @Selected(\Shelf.name) private var name
  @Environment(\.dispatch) private var dispatch

  var body: some View {
    TextField("Name", text: $name.binding { Rename(name: $0) })
    Button("Borrow") { dispatch(Borrow()) }
  }
}

/// Makes its panel anew whenever a book is borrowed.
private struct LoansView: View {
  let panels: Log<PanelViewModel?>
  @Selected(\Shelf.loans) private var loans

  var body: some View {
    Text("\(loans)")
    PanelView(panels: panels)
  }
}

private struct PanelView: View {
  let panels: Log<PanelViewModel?>
  @ProvidedViewModel private var panel: PanelViewModel?

  var body: some View {
    panels.add(panel)
    return EmptyView()
  }
}

@MainActor @Suite(.remvvm) struct EnvironmentTests {
  let library = Library()

  @Test func aSelectionRefreshesItsViewOnlyWhenItHasChanged() async throws {
    let renderer = Renderer(NameView().store(library.store))
    try await renderer.tap("Borrow")
    #expect(library.store.state.loans == 1 && renderer.drawCount == 1)
    library.store.dispatch(action: Rename(name: "Bo"))
    await renderer.rest()
    #expect(renderer.texts == ["BO"])
  }

  @Test func aBindingReadsBackAtOnceAndRefreshesAfterARejectedEdit() throws {
    let renderer = Renderer(NameView().store(library.store))
    let field = try #require(renderer.top.page.fields["Name"])
    field.wrappedValue = "Ada1"
    #expect(renderer.advance() && renderer.texts == ["Ada"])
    field.wrappedValue = "Bo"
    #expect(field.wrappedValue == "BO")
  }

  @Test(arguments: [("Ada1", "Ada"), ("bo", "BO")], [true, false])
  func aFocusedFieldEndsWithTheModelsText(edit: (typed: String, shown: String), drawsFirst: Bool) async {
    let renderer = Renderer(NameView().store(library.store))
    for _ in 0..<2 {
      renderer.top.page.typeInto["Name"]?(edit.typed)
      if drawsFirst { renderer.update() }
      await renderer.rest()
      #expect(renderer.texts == [edit.shown])
    }
  }

  @Test func aCorrectionNeverUndoesALaterEditNorShowsWithNoField() async {
    let name = TwoWayValue(library.store.select(\.name)) { library.store.dispatch(action: Rename(name: $0)) }
    name.binding.wrappedValue = "Ada1"
    await ManualClock.ofTest().settle()
    #expect(name.binding.wrappedValue == "Ada")

    let renderer = Renderer(TextField("Name", text: name.binding))
    renderer.top.page.typeInto["Name"]?("Ada1")
    await ManualClock.ofTest().settle()
    renderer.top.page.typeInto["Name"]?("CY")
    await renderer.rest()
    #expect(renderer.texts == ["CY"] && name.value == "CY")
  }

  @Test func aSignalsBindingWritesOnlyWhatDiffers() {
    let name = ValueSignal("Ada")
    let lifetime = Lifetime()
    let sent = Log<String>()
    name.subscribe(in: lifetime, sent.add)
    for text in ["Ada", "Bo"] { name.binding.wrappedValue = text }
    lifetime.end()
    #expect(sent.values == ["Ada", "Bo"])
  }

  @Test func aPreviewGivesAStateAndCatchesActions() async throws {
    let actions = Log<any StoreAction>()
    let mock = DispatchAction(Dispatcher(actions.add))
    let renderer = Renderer(NameView().environment(\.dispatch, mock).store(Store(with: Shelf(name: "Mock"))))
    try await renderer.tap("Borrow")
    #expect(renderer.texts == ["Mock"] && actions.values.first is Borrow)
  }

  @Test func withNoStoreGivenViewsUseTheOneThatRemvvmMeans() async throws {
    try await ReMVVM.using(library.store) { try await Renderer(NameView()).tap("Borrow") }
    #expect(library.store.state.loans == 1)
  }

  @Test func aViewModelSurvivesRebuildsAndIsFreedWithItsView() async {
    let panels = Log<PanelViewModel?>()
    var renderer: Renderer? = Renderer(LoansView(panels: panels).store(library.store))
    library.store.dispatch(action: Borrow())
    await renderer?.rest()
    weak let panel = panels.values[0]
    #expect(panels.values.count == 2 && panel != nil && panels.values[1] === panel)
    panels.values = []
    renderer = nil
    #expect(panel == nil)
  }

  @Test func aScreensViewsHaveItsEntrysStoreAndViewModels() {
    let panels = Log<PanelViewModel?>()
    let views = ViewTable<AnyView>()
    let navigator = library.navigator()
    views.addView(PageViewModel.self) { _, _ in LoansView(panels: panels) }
    let renderer = Renderer(NavigatorView(navigator, views: views))
    let ofEntry: PanelViewModel? = ViewModelProvider(with: library.store).viewModel(for: navigator.top)
    #expect(renderer.texts == ["0"] && ofEntry != nil && panels.values[0] === ofEntry)
  }
}
