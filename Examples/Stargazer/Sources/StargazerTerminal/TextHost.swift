import ReMVVM
import StargazerApp

/// The navigation host of the terminal. It has no transitions, and draws what the reconciler says is shown.
@MainActor final class TextHost: NavigationHost {
  private let reconciler: HostReconciler
  private let views = TextScreen.table()

  init(navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
    reconciler.start(self)
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    completion()
    return true
  }

  var alert: AlertRequest? { shown.alert }

  var screen: TextScreen? { shown.topStack?.entries.last.flatMap { views.view(for: $0) } }

  var lines: [String] {
    let tabs = shown.modals.isEmpty ? shown.roots.compactMap(\.tab) : []
    let bar = tabs.isEmpty ? [] : [TextViews.tabBar(tabs, selected: shown.topStack?.tab)]
    return bar + (screen?.draw() ?? []) + (alert.map(TextViews.alert) ?? [])
  }

  func goBack() throws {
    guard let entries = shown.topStack?.entries, let top = entries.last, entries.count > 1 || !shown.modals.isEmpty
    else {
      throw Refusal("There is nothing to go back to.")
    }
    reconciler.userAskedToClose(top.id)
  }

  func selectTab(named name: String) throws {
    try refuseUnderAModal()
    let name = name.lowercased() == "favorites" ? AppTab.favourites.rawValue : name.lowercased()
    guard let stack = shown.roots.first(where: { $0.tab?.rawValue == name }) else {
      throw Refusal("The tabs are \(AppTab.allCases.map(\.rawValue).joined(separator: ", ")).")
    }
    reconciler.userSelectedTab(stack.id)
  }

  func refuseUnderAModal() throws {
    guard shown.modals.isEmpty else { throw Refusal("Close this screen with `back` first.") }
  }

  func chooseDefaultButton() throws {
    guard let alert else { throw Refusal("No alert is open.") }
    reconciler.userAnswered(alert.id, with: alert.defaultButton)
  }

  private var shown: ShownNavigation { reconciler.shown }
}

extension HostStack {
  fileprivate var tab: AppTab? { AppTab(route: firstRoute) }
}
