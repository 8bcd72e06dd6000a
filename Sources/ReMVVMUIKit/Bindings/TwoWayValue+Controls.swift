#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension TwoWayValue {
    /// Shows the text in `field`, and writes each edit back, until `lifetime` ends. The field is held weakly.
    ///
    ///     TwoWayValue(viewModel.name).bind(to: nameField, in: lifetime)
    public func bind(to field: UITextField, in lifetime: Lifetime) where Value == String {
      // Cancel clears a search field with no event of its own, and then ends the editing.
      let events: UIControl.Event = field is UISearchTextField ? [.editingChanged, .editingDidEnd] : .editingChanged
      bind(field, on: events, in: lifetime, read: { $0.text ?? "" }, show: { $0.text = $1 })
    }

    /// Shows the text in `textView`, and writes each edit back, until `lifetime` ends. The view is held weakly, and its
    /// delegate stays yours.
    public func bind(to textView: UITextView, in lifetime: Lifetime) where Value == String {
      let edits = PushSignal<Void>()
      NotificationCenter.default.observe(UITextView.textDidChangeNotification, from: textView, in: lifetime) { _ in
        edits.send()
      }
      bind(edits: edits.compactMap { [weak textView] in textView?.text }, in: lifetime) { [weak textView] in
        textView?.text = $0
      }
    }

    /// Shows the text in a search bar of your own, and writes each edit back, until `lifetime` ends. The bar is held
    /// weakly. If it belongs to a search controller, bind to that instead.
    public func bind(to searchBar: UISearchBar, in lifetime: Lifetime) where Value == String {
      bind(to: searchBar.searchTextField, in: lifetime)
    }

    /// Shows the text in the controller's bar, and writes each edit back, Cancel included, until `lifetime` ends.
    ///
    /// The controller is held weakly. If it needs a `searchResultsUpdater` of yours, set that first: it is still called.
    public func bind(to searchController: UISearchController, in lifetime: Lifetime) where Value == String {
      bind(edits: SearchObserver.installed(in: searchController).texts, in: lifetime) { [weak searchController] in
        searchController?.searchBar.text = $0
      }
    }

    /// Shows the value in `toggle`, and writes each change back, until `lifetime` ends. The switch is held weakly.
    public func bind(to toggle: UISwitch, in lifetime: Lifetime) where Value == Bool {
      bind(toggle, on: .valueChanged, in: lifetime, read: { $0.isOn }, show: { $0.isOn = $1 })
    }

    /// Shows the value in `slider`, and writes each change back, until `lifetime` ends. The slider is held weakly.
    public func bind(to slider: UISlider, in lifetime: Lifetime) where Value: BinaryFloatingPoint {
      bind(slider, on: .valueChanged, in: lifetime, read: { Value($0.value) }, show: { $0.value = Float($1) })
    }

    private func bind<Control: UIControl>(
      _ control: Control, on events: UIControl.Event, in lifetime: Lifetime,
      read: @escaping @MainActor (Control) -> Value, show: @escaping @MainActor (Control, Value) -> Void
    ) {
      let edits = control.signal(for: events).compactMap { [weak control] in control.map(read) }
      bind(edits: edits, in: lifetime) { [weak control] value in
        if let control { show(control, value) }
      }
    }
  }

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
