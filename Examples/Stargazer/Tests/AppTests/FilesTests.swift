import Foundation
import ReMVVMInspector
import ReMVVMTesting
import StargazerApp
import Testing

@Suite(.remvvm) final class FilesTests: Sendable {
  let folder = URL.temporaryDirectory.appending(path: "stargazer-\(UUID())")
  var file: URL { folder.appending(path: "stargazer.json") }

  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(at: folder)
  }

  @MainActor @Test func theUserLanguageFavouritesAndNavigationComeBack() async throws {
    let first = Driver(dataFolder: folder)
    try await first.logIn()
    try await first.pick("Go")
    try first.list().rows.value[0].toggleFavourite()
    try first.list().rows.value[0].open()
    await first.app.flush()

    let second = Driver(dataFolder: folder)
    #expect(second.app.store.state == first.app.store.state && second.tab == .repositories)
    let detail = try second.host.viewModel(CurrentValue<DetailViewModel>.self).value
    #expect(detail.name == "samples/go-router" && detail.isFavourite)
  }

  @MainActor @Test func aLogoutClearsTheFileAndTheNextUserIsSaved() async throws {
    let driver = Driver(dataFolder: folder)
    try await driver.logIn()
    try driver.list().rows.value[0].toggleFavourite()
    await driver.app.flush()
    driver.app.logOut()
    await driver.app.flush()
    #expect(try String(contentsOf: file, encoding: .utf8).contains(#""favourites":[],"#))
    #expect(Driver(dataFolder: folder).app.store.state.user == nil)

    try await driver.logIn("Grace", "Hopper")
    await driver.app.flush()
    let state = Driver(dataFolder: folder).app.store.state
    #expect(state.user?.firstName == "Grace" && state.favourites.isEmpty)
  }

  @MainActor @Test func aDamagedFileIsReportedAndKeptAndTheAppStillStarts() async throws {
    try Data("{\"cut".utf8).write(to: file)
    let driver = Driver(dataFolder: folder)
    #expect(driver.host.alert?.message?.contains(file.path) == true)
    driver.host.tapAlertButton()
    try await driver.logIn()
    await driver.app.flush()

    #expect(try Data(contentsOf: file.appendingPathExtension("unreadable-1")) == Data("{\"cut".utf8))
    #expect(Driver(dataFolder: folder).tab == .profile)
  }

  @MainActor @Test func aFileFromANewerAppIsLeftAloneUntilALogout() async throws {
    let newer = Driver(dataFolder: folder)
    try await newer.logIn()
    await newer.app.flush()
    let saved = try String(contentsOf: file, encoding: .utf8)
    let bytes = Data(saved.replacing(/"schemaVersion" ?: ?1/, with: "\"schemaVersion\":9").utf8)
    try bytes.write(to: file)

    let driver = Driver(dataFolder: folder)
    #expect(driver.host.alert?.message?.contains("nothing will be saved") == true)
    driver.host.tapAlertButton()
    try await driver.logIn()
    await driver.app.flush()
    #expect(try Data(contentsOf: file) == bytes && driver.host.alert == nil)
    driver.app.logOut()
    await driver.app.flush()
    #expect(try String(contentsOf: file, encoding: .utf8).contains(#""user":null"#))
  }

  @MainActor @Test func aRecordingReplaysToTheSameState() async throws {
    let recording = folder.appending(path: "run.jsonl")
    let driver = Driver(recording: recording)
    try await driver.logIn()
    try await driver.pick("C++")
    try driver.list().rows.value[3].toggleFavourite()

    let replayed = try Recording(contentsOf: recording).replay(with: AppState.reducer, actions: Stargazer.actionNames)
    #expect(replayed == driver.app.store.state && replayed.favourites.count == 1)
  }

  @MainActor @Test func aRecordingThatCannotStartIsReported() throws {
    #expect(Driver(recording: folder).host.alert?.title == "Nothing is being recorded")
  }
}
