import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct TextBindingTests {
  let library = Library()
  let lifetime = Lifetime()
  let query = ValueSignal("")

  @Test func aTextViewShowsTheModelAndDropsARejectedEdit() {
    let textView = UITextView()
    let other = UITextView()
    let name = TwoWayValue(library.store.select(\.name)) { library.store.dispatch(action: Rename(name: $0)) }
    name.bind(to: textView, in: lifetime)
    other.type("Other")
    textView.type("Ada1")
    #expect(textView.text == "Ada")
    textView.type("Bo")
    #expect(textView.text == "BO")
    lifetime.end()
    textView.type("Cy")
    #expect(library.store.state.name == "BO")
  }

  @Test(arguments: [true, false]) func cancelClearsASearchAndTheAppsUpdaterIsStillCalled(isEditing: Bool) {
    let search = UISearchController(searchResultsController: nil)
    let updater = Updater()
    search.searchResultsUpdater = updater
    TwoWayValue(query).bind(to: search, in: lifetime)
    search.searchBar.searchTextField.type("swift")
    #expect(query.value == "swift")
    search.cancel(isEditing: isEditing)
    #expect(query.value == "" && updater.texts.suffix(2) == ["swift", nil])
    query.value = "rust"
    #expect(search.searchBar.text == "rust")
    search.searchResultsUpdater?.updateSearchResults(for: search, selecting: Suggestion())
    #expect(updater.texts.last == "a suggestion")
  }

  @Test func aBoundSearchBarIsClearedWhenItsEditingEnds() {
    let search = UISearchController(searchResultsController: nil)
    TwoWayValue(query).bind(to: search.searchBar, in: lifetime)
    search.searchBar.searchTextField.type("swift")
    #expect(query.value == "swift")
    search.cancel(isEditing: true)
    #expect(query.value == "")
  }

  @Test func noBindingRetainsItsView() async {
    await expectReleased {
      let textView = UITextView()
      TwoWayValue(query).bind(to: textView, in: lifetime)
      return textView
    }
    await expectReleased {
      let search = UISearchController(searchResultsController: nil)
      TwoWayValue(query).bind(to: search, in: lifetime)
      return search
    }
  }
}

@MainActor private final class Updater: NSObject, UISearchResultsUpdating {
  var texts: [String?] = []

  func updateSearchResults(for searchController: UISearchController) { texts.append(searchController.searchBar.text) }

  func updateSearchResults(for: UISearchController, selecting: any UISearchSuggestion) { texts.append("a suggestion") }
}

private final class Suggestion: NSObject, UISearchSuggestion {}
