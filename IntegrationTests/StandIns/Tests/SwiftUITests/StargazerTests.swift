import ReMVVMSwiftUI
import ReMVVMTesting
import StargazerApp
import SwiftUI
import Testing

@MainActor @Suite(.remvvm) struct StargazerTests {
  @Test func aUserLogsInPicksALanguageStarsARepositoryAndLogsOut() async throws {
    let renderer = Renderer(StargazerView(app: Stargazer()))
    func select(_ tab: AppTab) async throws {
      try #require(renderer.top.tabs.first { $0.title == tab.title }).select()
      await renderer.rest()
    }

    renderer.top.topPage.fields["First name"]?.wrappedValue = "Ada"
    renderer.top.topPage.fields["Last name"]?.wrappedValue = "Lovelace"
    try await renderer.tap("Log in")
    #expect(renderer.texts.contains("Hello Ada Lovelace"))

    try await select(.repositories)
    try await renderer.tap("Languages")
    try await renderer.tap("Rust")
    #expect(renderer.levels.count == 1 && renderer.texts.contains("Rust"))

    let name = try #require(renderer.top.topPage.buttons.first { $0.title.contains("/") }).title
    try await renderer.tap(name)
    try await renderer.tap("Star")
    try await select(.favourites)
    #expect(renderer.top.topPage.buttons.map(\.title) == [name])

    try await select(.profile)
    try await renderer.tap("Log out")
    #expect(renderer.top.topPage.fields["First name"]?.wrappedValue == "")
  }
}
