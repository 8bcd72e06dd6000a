import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import StargazerApp
import Testing

@MainActor struct ExplorerTests {
  let explorer = Explorer(navigator: \.app.navigator, launch: Device.init(after:))

  init() {
    explorer.moves(of: LoginViewModel.self) { form, moves in
      moves.add("type", ["Ada", "Grace", " "]) {
        form.firstName.value = $0
        form.lastName.value = $0
      }
      moves.add("submit") { form.submit.send() }
    }
    explorer.moves(of: RepositoriesViewModel.self) { list, moves in
      let rows = list.rows.value
      moves.add("search", ["", "http", "http ", "nothing"]) { list.search.value = $0 }
      moves.add("open row", 0..<rows.count) { rows[$0].open() }
      moves.add("star row", 0..<rows.count) { rows[$0].toggleFavourite() }
      moves.add("pick a language") { list.pickLanguage() }
      moves.add("refresh") { await list.refresh()?.wait() }
      moves.add("scroll to the end") { list.loadMore() }
    }
    explorer.moves(of: LanguagesViewModel.self) { picker, moves in
      moves.add("pick", ["Swift", "C++", "Go"]) { picker.pick(Language($0)) }
      moves.add("cancel") { picker.cancel() }
    }
    explorer.moves(of: CurrentValue<DetailViewModel>.self) { detail, moves in
      moves.add("star") { detail.value.toggleFavourite() }
    }
    explorer.moves(of: CurrentValue<FavouritesViewModel>.self) { list, moves in
      let rows = list.value.rows
      moves.add("open row", 0..<rows.count) { rows[$0].open() }
      moves.add("unstar row", 0..<rows.count) { rows[$0].toggleFavourite() }
    }
    explorer.moves(of: CurrentValue<GreetingViewModel>.self) { profile, moves in
      moves.add("log out") { profile.value.logOut() }
    }
    explorer.moves { device, moves in
      moves.add("open the link to", ["rust", "c%2B%2B", "cobol"]) {
        try device.app.open(link: "stargazer://repositories/\($0)")
      }
    }

    explorer.always("Exactly a user who is logged in sees the tabs") {
      $0.app.navigator.state.hasTabs == ($0.state.user != nil)
    }
    explorer.always("Nobody's favourites are left after a logout") {
      $0.state.user != nil || $0.state.favourites.isEmpty
    }
    explorer.always("Exactly the favourites are starred", on: RepositoriesViewModel.self) { list, device in
      list.rows.value.allSatisfy { $0.isFavourite == device.state.favourites.contains(id: $0.id) }
    }
    explorer.always("The rows are those that the title promises", on: RepositoriesViewModel.self) { list, _ in
      let query = RepositoryQuery(language: Language(list.summary.value.title), search: list.summary.value.search)
      let ids = SampleRepositories().page(of: query, at: nil).items.map(\.id)
      return list.rows.value.isEmpty || list.rows.value.ids.starts(with: ids)
    }
    explorer.eventually("The list shows what was asked for, or says that it failed", on: RepositoriesViewModel.self) {
      list, device in
      let summary = list.summary.value
      return !summary.isBusy && (summary.hasFailed || summary.title == device.state.query.language.name)
    }
  }

  @Test func exploringReachesEveryScreenAndFindsNothing() async {
    let settings = ProcessInfo.processInfo.environment
    let steps = settings["EXPLORER_STEPS"].flatMap(Int.init)
    let seed = settings["EXPLORER_SEED"].flatMap(UInt64.init)
    let exploration = await explorer.explore(steps: steps ?? 3_000, seed: seed ?? 1)
    #expect(exploration.routes.count == 6 && !exploration.routes.values.contains(0))
    if steps != nil { print(exploration, exploration.mermaid, separator: "\n") }
  }
}

/// The app, and the storage that outlasts it.
@MainActor struct Device {
  private struct FlakySamples: RepositorySource {
    let clock: ManualClock
    var notice: String? { nil }

    func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String> {
      try await clock.simulateRequest()
      return SampleRepositories().page(of: query, at: cursor)
    }

    func repository(id: Repository.ID) async throws -> Repository {
      try await clock.simulateRequest { try SampleRepositories().repository(id: id) }
    }
  }

  let storage: MemoryStorage
  let app: Stargazer

  init(after killed: Device?) {
    storage = killed?.storage ?? MemoryStorage()
    app = Stargazer(source: FlakySamples(clock: .ofTest()), storage: storage)
  }

  var state: AppState { app.store.state }
}
