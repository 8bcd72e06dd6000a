import ReMVVM

struct RepositoriesRoute: Route, Codable {}

/// The Repositories tab. It decides where the list leads, so that the list's view model does not have to know.
final class RepositoriesFlow: Coordinator {
  private struct ListRoute: Route {}

  private let catalogue: Catalogue

  init(catalogue: Catalogue) {
    self.catalogue = catalogue
  }

  func start(with routes: Routes) -> any Route {
    routes.flow(LanguagesRoute.self, LanguagesFlow.init)
    routes.screen(ListRoute.self) { [catalogue] router in
      let exits = RepositoriesViewModel.Exits(
        open: { repository in
          // The list has just fetched it.
          catalogue.repositories.set(repository, for: repository.id)
          router.push(DetailRoute(repository: repository))
        },
        pickLanguage: { await router.present(LanguagesRoute(current: $0)) },
        report: { router.alert("Could not load repositories", message: "\($0)") })
      return RepositoriesViewModel(catalogue: catalogue, exits: exits, lifetime: router.lifetime)
    }
    return ListRoute()
  }
}
