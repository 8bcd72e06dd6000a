import Observation
import ReMVVM
import TestSupport
import Testing

private struct Page: Route {}

/// A view may ask for a view model or a screen as it is drawn. It does not depend on what those read as they are built.
@MainActor struct TrackingTests {
  private let title = ValueSignal("a")
  private let subtitle = ValueSignal("a")
  private let invalidations = Log<String>()

  private func track(as name: String, _ read: () -> Void) {
    withObservationTracking(read) { [invalidations] in MainActor.assumeIsolated { invalidations.add(name) } }
  }

  private func build(with builder: String, _ make: @escaping @MainActor () -> String) {
    let store = Store(with: 0)
    let routes = Routes()
    let factory = CompositeViewModelFactory()
    switch builder {
    case "factory":
      factory.add { _ in make() }
      let _: String? = ViewModelProvider(with: store).viewModel(for: ViewModelStore(factory: factory))
    case "route":
      routes.screen(Page.self) { _ in make() }
      _ = Navigator(store: store, routes: routes, showing: .stack(Page()))
    default:
      routes.screen(Page.self) { _ in 0 }
      let views = ViewTable<String>()
      views.add(Int.self) { _, _ in make() }
      _ = views.view(for: Navigator(store: store, routes: routes, showing: .stack(Page())).top)
    }
  }

  @Test(arguments: ["factory", "route", "view"]) func readsInABuilderDoNotCountForTheEnclosingView(builder: String) {
    let uppercased = title.map { $0.uppercased() }
    track(as: "parent") {
      build(with: builder) { title.value + uppercased.value }
      _ = subtitle.value
    }
    title.value = "b"
    #expect(invalidations.values.isEmpty)
    subtitle.value = "b"
    #expect(invalidations.values == ["parent"])
  }

  @Test(arguments: [false, true]) func aTrackerThatABuilderStartsStillWorks(isInAView: Bool) {
    func buildTracker() {
      build(with: "factory") {
        track(as: "view model") { _ = title.value + subtitle.value }
        return ""
      }
    }
    if isInAView { track(as: "parent", buildTracker) } else { buildTracker() }
    subtitle.value = "b"
    #expect(invalidations.values.contains("view model"))
  }
}
