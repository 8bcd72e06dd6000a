import Foundation
import ReMVVM
import ReMVVMTesting
import StargazerApp
import Testing

/// The app with a test host in place of views.
@MainActor struct Driver {
  let app: Stargazer
  let host: TestHost
  let clock = ManualClock.ofTest()

  init(source: any RepositorySource = SampleRepositories(), dataFolder: URL? = nil, recording: URL? = nil) {
    app = Stargazer(source: source, dataFolder: dataFolder, recording: recording)
    host = TestHost(app.navigator)
  }

  var tab: AppTab? { AppTab(route: host.roots[host.selectedIndex].entries[0].router.route) }

  func logIn(_ first: String = "Ada", _ last: String = "Lovelace") async throws {
    let form = try host.viewModel(LoginViewModel.self)
    form.firstName.value = first
    form.lastName.value = last
    form.submit.send()
    await clock.settle()
  }

  func list() throws -> RepositoriesViewModel {
    host.selectTab(AppTab.repositories.route)
    return try host.viewModel()
  }

  func pick(_ language: String) async throws {
    try list().pickLanguage()
    await clock.settle()
    try host.viewModel(LanguagesViewModel.self).pick(Language(language))
    await clock.settle()
  }
}

/// The samples, with a log of requests, a delay and a failure that the test controls.
@MainActor final class ScriptedSource: RepositorySource {
  struct Outage: Error {}

  var requests: [RepositoryQuery] = []
  var detailRequests = 0
  var cancellations = 0
  var delay = Duration.zero
  var isDown = false

  nonisolated var notice: String? { nil }

  func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String> {
    requests.append(query)
    if delay > .zero {
      do { try await ManualClock.ofTest().sleep(for: delay) } catch { cancellations += 1 }
    }
    if isDown { throw Outage() }
    return SampleRepositories().page(of: query, at: cursor)
  }

  func repository(id: Repository.ID) async throws -> Repository {
    detailRequests += 1
    if isDown { throw Outage() }
    let sample = try SampleRepositories().repository(id: id)
    return Repository(id: id, fullName: sample.fullName, stars: 7)
  }
}
