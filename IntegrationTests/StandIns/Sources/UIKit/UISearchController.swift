// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@available(iOS 13, *) @MainActor open class UISearchTextField: UITextField {
  fileprivate var didSetText: @MainActor () -> Void = {}

  open override var text: String? {
    didSet { didSetText() }
  }
}

@MainActor open class UISearchBar: UIView {
  @available(iOS 13, *) open private(set) var searchTextField = UISearchTextField()

  open var text: String? {
    get { searchTextField.text }
    set { searchTextField.text = newValue }
  }
}

@MainActor public protocol UISearchResultsUpdating: NSObjectProtocol {
  func updateSearchResults(for searchController: UISearchController)
  @available(iOS 16, *)
  func updateSearchResults(for searchController: UISearchController, selecting searchSuggestion: any UISearchSuggestion)
}

@available(iOS 16, *) @MainActor public protocol UISearchSuggestion: NSObjectProtocol {}

extension UISearchResultsUpdating {
  public func updateSearchResults(for: UISearchController, selecting: any UISearchSuggestion) {}
  public var updateSearchResults: OptionalUpdaterCall? { OptionalUpdaterCall(updater: self) }
}

@MainActor public struct OptionalUpdaterCall {
  let updater: any UISearchResultsUpdating

  public func callAsFunction(for controller: UISearchController, selecting suggestion: any UISearchSuggestion) {
    updater.updateSearchResults(for: controller, selecting: suggestion)
  }
}

/// It calls its updater for any change of the text, also one that is made in code.
@MainActor open class UISearchController: UIViewController {
  open private(set) var searchBar = UISearchBar()
  open weak var searchResultsUpdater: (any UISearchResultsUpdating)?

  public init(searchResultsController: UIViewController?) {
    super.init(nibName: nil, bundle: nil)
    searchBar.searchTextField.didSetText = { [weak self] in
      if let self { searchResultsUpdater?.updateSearchResults(for: self) }
    }
  }

  public required init?(coder: NSCoder) { nil }

  /// The user taps the bar. It stays its ancestors' `presentedViewController`, even when `owner` leaves the window.
  package func activate(in owner: UIViewController) {
    owner.outermost.search = self
    presenter = owner
    hasAppeared = true
    owner.view.addSubview(view)
  }

  /// The user taps Cancel, which sends no `editingChanged`.
  package func cancel(isEditing: Bool) {
    searchBar.text = nil
    if isEditing { searchBar.searchTextField.sendActions(for: .editingDidEnd) }
    presenter.take()?.outermost.search = nil
    view.removeFromSuperview()
  }
}
