import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import Testing

/// Shows its name, and after a tap something else.
private struct StatefulView: View {
  let name: String
  @State private var isTapped = false

  var body: some View {
    Text(isTapped ? "tapped" : name)
    Button("Tap") { isTapped = true }
  }
}

@MainActor @Suite(.remvvm) struct SplitViewTests {
  let library = Library()
  let navigator: Navigator
  let renderer: Renderer

  init() {
    let views = ViewTable<AnyView>()
    views.addView(PageViewModel.self) { viewModel, _ in StatefulView(name: viewModel.name) }
    navigator = library.navigator()
    renderer = Renderer(NavigatorView(navigator, views: views).columnPlaceholder { Text("no \($0)") })
  }

  private var stack: Level.Stack { renderer.top.stacks[0] }
  private var columns: [[String]] {
    (stack.columns.isEmpty ? [stack] : stack.columns).map { $0.pages.flatMap(\.texts) }
  }

  private func resize(to sizeClass: UserInterfaceSizeClass) async {
    renderer.environment.horizontalSizeClass = sizeClass
    await renderer.rest()
  }

  @Test(arguments: [true, false]) func emptyColumnsShowPlaceholders(hasContentColumn: Bool) async {
    navigator.setRoot(.stack(SidebarRoute(hasContentColumn: hasContentColumn)))
    await renderer.rest()
    #expect(columns == [["sidebar"]] + (hasContentColumn ? [["no content"]] : []) + [["no detail"]])
  }

  @Test func anAppSwitchAndAChangeOfWidthKeepTheScreensAndTheirViewsState() async throws {
    navigator.showListAndDetail().detail.push(PageRoute("more"))
    await renderer.rest()
    try await renderer.tap("Tap")
    for sizeClass in [.compact, .regular] as [UserInterfaceSizeClass] {
      renderer.environment.horizontalSizeClass = sizeClass
      renderer.update()
    }
    #expect(columns == [["sidebar"], ["list"], ["detail", "tapped"]])
    await resize(to: .compact)
    #expect(columns == [["sidebar", "list", "detail", "tapped"]])
  }

  @Test func aVetoReplacesTheBackButtonOfAColumnsFirstScreenOnlyInANarrowWindow() async {
    navigator.showListAndDetail()
    navigator.page?.vetoes.value = true
    await renderer.rest()
    #expect(!renderer.top.topPage.hidesBackButton)
    await resize(to: .compact)
    #expect(renderer.top.topPage.hidesBackButton)
  }

  @Test func backInANarrowWindowEmptiesAColumn() async {
    navigator.showListAndDetail()
    await resize(to: .compact)
    stack.pop(1)()
    await resize(to: .regular)
    #expect(navigator.names == ["sidebar", "list"] && columns.last == ["no detail"])
  }

  @Test func removingAColumnsFirstScreenKeepsThoseOverIt() async {
    let detail = navigator.showListAndDetail().detail
    for name in ["a", "b"] { navigator.top.router.push(PageRoute(name)) }
    await renderer.rest()
    detail.removeFromStack()
    await renderer.rest()
    #expect(columns.last == ["a", "b"])
    stack.columns[2].pop(1)()
    #expect(navigator.names == ["sidebar", "list", "a"])
  }
}
