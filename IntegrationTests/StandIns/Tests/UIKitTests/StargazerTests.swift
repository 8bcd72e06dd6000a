import ReMVVMTesting
import ReMVVMUIKit
import StargazerApp
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct StargazerTests {
  @Test func aUserLogsInPicksALanguageStarsARepositoryAndLogsOut() async throws {
    let app = Stargazer()
    let window = UIWindow.showing(NavigatorViewController(app.navigator, views: .stargazer))
    func shown<Kind: UIView>(_: Kind.Type) -> [Kind] { window.topStack.view.tree.compactMap { $0 as? Kind } }
    func tap(_ title: String) async throws {
      try #require(shown(UIButton.self).first { $0.currentTitle == title }).sendActions(for: .primaryActionTriggered)
      await window.rest()
    }
    func select(row: Int) async throws {
      let table = try #require(shown(UITableView.self).first)
      table.delegate?.tableView(table, didSelectRowAt: IndexPath(row: row, section: 0))
      await window.rest()
    }

    for (field, name) in zip(shown(UITextField.self), ["Ada", "Lovelace"]) { field.type(name) }
    try await tap("Log in")
    #expect(shown(UILabel.self).map(\.text) == ["Hello Ada Lovelace"])

    window.tabs?.tapTab(0)
    let list = window.topStack.viewControllers[0]
    list.navigationItem.rightBarButtonItem?.primaryAction?.perform()
    await window.rest()
    try await select(row: try #require(Language.known.firstIndex(of: Language("Rust"))))
    #expect(list.navigationItem.title == "Rust")

    try await select(row: 0)
    try await tap("Star")
    window.tabs?.tapTab(1)
    #expect(shown(UITableView.self).first?.visibleCells.count == 1)

    window.tabs?.tapTab(2)
    try await tap("Log out")
    #expect(shown(UITextField.self).map(\.text) == ["", ""])
  }
}
