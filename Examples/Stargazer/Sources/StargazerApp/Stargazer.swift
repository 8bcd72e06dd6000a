import Foundation
import ReMVVM
import ReMVVMInspector
import ReMVVMLinks
import ReMVVMPersistence

/// The whole app but its views. A front end makes one, and shows its ``navigator``.
///
/// It needs a view for each of these view models: ``LoginViewModel``, `CurrentValue<GreetingViewModel>`,
/// ``RepositoriesViewModel``, ``LanguagesViewModel``, `CurrentValue<DetailViewModel>` and
/// `CurrentValue<FavouritesViewModel>`.
@MainActor public final class Stargazer: ReMVVMDriven {
  /// The names of the actions in a recording, for replaying one with ``AppState/reducer``.
  public static let actionNames: ActionNames = [
    "log-in": LogIn.self, "log-out": LogOut.self, "query": QueryAction.self, "favourites": FavouritesAction.self,
  ]

  /// The shared state.
  public let store: Store<AppState>
  /// The navigation of the one window.
  public let navigator: Navigator

  private let saved: SavedData?
  private let links = Links()

  /// Starts the app. Trouble with either file is shown in an alert, and the app goes on.
  ///
  /// - Parameters:
  ///   - source: Where repositories come from.
  ///   - dataFolder: Where state is saved. Nothing is saved without it.
  ///   - recording: Where to write a recording for the inspector.
  public convenience init(
    source: any RepositorySource = SampleRepositories(), dataFolder: URL? = nil, recording: URL? = nil
  ) {
    self.init(
      source: source, storage: dataFolder.map { FileStorage($0.appending(path: "stargazer.json")) },
      recording: recording)
  }

  /// Starts the app on any storage, such as one in memory for a test.
  public init(source: any RepositorySource, storage: (any StateStorage)?, recording: URL? = nil) {
    let notices = EventSignal<Notice>()
    saved = storage.map { SavedData(in: $0, notices: notices) }
    store = Store(
      with: AppState(), reducer: AppState.reducer, middleware: [SessionMiddleware(saved: saved)],
      persistence: saved?.persistence)
    navigator = Navigator(
      store: store, routes: Self.routes(Catalogue(source: source, store: store)),
      showing: SessionMiddleware.root(for: store.state))
    saved?.attach(navigator)

    if let recording {
      let report: @MainActor (RecordingError) -> Void = { notices.send(Notice("Nothing is being recorded", "\($0)")) }
      do { try store.record(to: recording, actions: Self.actionNames, onError: report) } catch { report(error) }
    }
    notices.subscribe(in: navigator.lifetime) { [weak navigator] in
      navigator?.top.router.alert($0.title, message: $0.message)
    }
    links.add("stargazer://repositories/:language") { match in
      let query = RepositoryQuery(language: Language(try match.value("language", as: String.self)))
      return Destination(RepositoriesRoute(), dispatching: QueryAction.replace(query))
    }
  }

  /// Opens a `stargazer://` link, after the login if there has been none.
  ///
  /// - Throws: An error whose description says what is wrong with the link.
  public func open(link: String) throws {
    navigator.open(try links.destination(for: link))
  }

  /// Logs out from wherever the user is, as an app's menu does.
  public func logOut() {
    store.dispatch(action: LogOut())
  }

  /// Saves now, so that a failure can still be shown before the process ends.
  public func flush() async {
    await saved?.flush()
  }

  private static func routes(_ catalogue: Catalogue) -> Routes {
    let routes = Routes()
    routes.screen(LoginRoute.self) { LoginViewModel(dispatcher: remvvm.dispatcher, lifetime: $0.lifetime) }
    routes.screen(ProfileRoute.self) { _ in GreetingViewModel.current() }
    routes.flow(RepositoriesRoute.self) { _ in RepositoriesFlow(catalogue: catalogue) }
    routes.screen(DetailRoute.self) { router in
      let known = router.route.repository
      return DetailViewModel.current(
        of: catalogue.repositories.watch(known.id, in: router.lifetime).select { $0.value ?? known })
    }
    routes.screen(FavouritesRoute.self, FavouritesViewModel.current)
    return routes
  }
}

/// Something to tell the user that belongs to no screen.
struct Notice {
  let title: String
  let message: String

  init(_ title: String, _ message: String) {
    self.title = title
    self.message = message
  }
}
