import ReMVVM
import ReMVVMTesting
import StargazerApp
import Testing

@MainActor @Suite(.remvvm) struct RepositoriesTests {
  let source: ScriptedSource = ScriptedSource()
  let driver: Driver
  let list: RepositoriesViewModel

  init() async throws {
    driver = Driver(source: source)
    try await driver.logIn()
    source.requests = []
    list = try driver.list()
  }

  @Test func itPagesToTheEndAndRefreshesToTheStart() async {
    var counts = [list.rows.value.count]
    while list.summary.value.hasMore {
      list.loadMore()
      await driver.clock.settle()
      counts.append(list.rows.value.count)
    }
    await list.refresh()?.wait()
    #expect(counts + [list.rows.value.count] == [10, 20, 25, 10])
  }

  @Test func aRecentSearchCostsNoRequestUntilItIsStale() async throws {
    for language in ["Rust", "Swift", "Rust"] { try await driver.pick(language) }
    #expect(source.requests.map(\.language.name) == ["Rust"] && list.rows.value[0].name == "samples/rust-router")
    await driver.clock.advance(by: .seconds(60))
    try await driver.pick("Swift")
    #expect(source.requests.count == 2)
  }

  @Test(arguments: [false, true]) func detailsAreFetchedOnceStaleAndStayIfThatFails(isDown: Bool) async throws {
    list.rows.value[0].open()
    let details = try driver.host.viewModel(CurrentValue<DetailViewModel>.self)
    await driver.clock.advance(by: .seconds(600))
    #expect(source.detailRequests == 0)
    source.isDown = isDown
    for isInFront in [false, true] { driver.clock.device.isInForeground = isInFront }
    await driver.clock.settle()
    #expect(source.detailRequests == 1 && details.value.facts.contains(isDown ? "48,000 stars" : "7 stars"))
  }

  @Test func typingQuicklyMakesOneRequest() async {
    for text in ["h", "ht", "htt", "http", "http "] {
      list.search.value = text
      await driver.clock.advance(by: .milliseconds(100))
    }
    await driver.clock.advance(by: RepositoriesViewModel.searchDelay)
    #expect(source.requests.map(\.search) == ["http"])
    #expect(list.rows.value.map(\.name) == ["samples/swift-http-client", "samples/swift-http-server"])
  }

  @Test func aSlowOldAnswerNeverWins() async {
    source.delay = .seconds(10)
    list.search.value = "http"
    await driver.clock.advance(by: .seconds(1))
    source.delay = .seconds(1)
    list.search.value = "sqlite"
    await driver.clock.advance(by: .seconds(20))
    #expect(list.rows.value.map(\.name) == ["samples/swift-sqlite"])
  }

  @Test func dismissingThePickerChangesNothing() async throws {
    list.pickLanguage()
    list.pickLanguage()
    await driver.clock.settle()
    #expect(driver.host.modals.count == 1)
    try driver.host.viewModel(LanguagesViewModel.self).cancel()
    await driver.clock.settle()
    #expect(driver.host.modals.isEmpty && source.requests.isEmpty && list.summary.value.title == "Swift")
  }

  @Test func afterAFailedLanguageChangeTheTitleAndTheRowsAgree() async throws {
    source.isDown = true
    try await driver.pick("Rust")
    #expect(driver.host.alert?.title == "Could not load repositories")
    #expect(list.summary.value.title == "Swift" && !list.summary.value.isBusy)
    #expect(list.rows.value[0].name == "samples/swift-router")

    driver.host.tapAlertButton()
    source.isDown = false
    try await driver.pick("Rust")
    #expect(list.summary.value.title == "Rust" && list.rows.value[0].name == "samples/rust-router")
  }

  @Test func starringOneRowUpdatesThatRowAlone() throws {
    list.rows.value[7].toggleFavourite()
    var updated: [[Int]] = []
    list.rows.changes().skip(1).subscribe(in: driver.app.navigator.lifetime) {
      updated.append($0.changes.updates.map(\.to))
    }

    list.rows.value[2].open()
    try driver.host.viewModel(CurrentValue<DetailViewModel>.self).value.toggleFavourite()
    #expect(updated == [[2]])
    #expect(try driver.host.viewModel(CurrentValue<DetailViewModel>.self).value.isFavourite)
  }

  @Test func aFavouriteIsListedUntilItsRowUnstarsIt() throws {
    list.rows.value[1].toggleFavourite()
    driver.host.selectTab(AppTab.favourites.route)
    let favourites = try driver.host.viewModel(CurrentValue<FavouritesViewModel>.self)
    #expect(favourites.value.rows.map(\.name) == ["samples/swift-parser"])

    favourites.value.rows[0].toggleFavourite()
    #expect(favourites.value.placeholder != nil && !list.rows.value[1].isFavourite)
  }
}
