/// A view whose only input is a value view model.
@MainActor public protocol Configurable<ViewModel>: AnyObject {
  /// What it shows.
  associatedtype ViewModel

  /// Shows `viewModel` in place of whatever it showed before.
  func configure(with viewModel: ViewModel)
}

extension CurrentValueProtocol {
  /// Configures `view` now and after each change, until `lifetime` ends. The view is held weakly.
  public func configure(_ view: some Configurable<Value>, in lifetime: Lifetime) {
    subscribe(in: lifetime) { [weak view] in view?.configure(with: $0) }
  }
}
