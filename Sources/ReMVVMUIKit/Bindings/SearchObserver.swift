#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Observes a search controller's text. Cancel clears that with no control event, but does call the results updater.
  @MainActor final class SearchObserver: NSObject, UISearchResultsUpdating {
    private static let observers: AssociatedObject<SearchObserver> = AssociatedObject()

    let texts: PushSignal<String> = PushSignal()
    /// The app's own updater.
    private weak var next: (any UISearchResultsUpdating)?

    /// The controller's observer, which lasts as long as the controller does.
    static func installed(in controller: UISearchController) -> SearchObserver {
      let observer = observers[controller] ?? SearchObserver()
      observers[controller] = observer
      if controller.searchResultsUpdater !== observer {
        observer.next = controller.searchResultsUpdater
        controller.searchResultsUpdater = observer
      }
      return observer
    }

    func updateSearchResults(for searchController: UISearchController) {
      texts.send(searchController.searchBar.text ?? "")
      next?.updateSearchResults(for: searchController)
    }

    func updateSearchResults(for searchController: UISearchController, selecting suggestion: any UISearchSuggestion) {
      next?.updateSearchResults?(for: searchController, selecting: suggestion)
    }
  }
#endif
