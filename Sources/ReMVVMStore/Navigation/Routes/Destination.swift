/// A place in the app that is reached in the same way from any state: where a deep link or a notification leads.
///
///     Destination(OrdersRoute(), pushing: [OrderRoute(id: id)])
///     Destination(HomeRoute()).presenting([SettingsRoute(), PrivacyRoute()])
public struct Destination {
  private struct NoRoute: Route {}

  /// The first route of the tab, or of the root stack, that contains the destination.
  public let root: any Route
  /// The screens pushed onto the root. In a split view each takes the next column, and the rest follow in the last.
  public let path: [any Route]
  /// The modal presented above those screens, if any.
  public let modal: (any Route)?
  /// The screens pushed inside the modal.
  public let modalPath: [any Route]
  /// How the modal is presented, as one of the basic styles.
  public let style: ModalStyle
  /// How the modal is presented.
  public let presentation: Presentation
  /// Dispatched to the app's store when the destination opens.
  public let action: (any StoreAction)?
  /// The window that ``Windows`` opens it in, if that is open. By default it is the front one.
  public var window: WindowID?

  /// For each route of `path`, the column that was asked for.
  let columns: [SplitColumn?]

  /// Makes a destination. It can open only while `root` is a tab or the root, and waits until then, as before a login.
  public init(
    _ root: any Route, pushing path: [any Route] = [], presenting modal: (any Route)? = nil,
    as style: ModalStyle = .sheet, dispatching action: (any StoreAction)? = nil
  ) {
    self.init(
      root, path: path.map { ($0, nil) }, modal: modal.map { [$0] } ?? [], presentation: Presentation(style),
      action: action, window: nil)
  }

  /// Makes a destination that only dispatches, as a sign-in callback does.
  ///
  /// It opens at once, changes no screen, and leaves a waiting link waiting. Its ``root`` is a placeholder.
  public init(dispatching action: any StoreAction) {
    self.init(NoRoute(), dispatching: action)
  }

  private init(
    _ root: any Route, path: [(any Route, SplitColumn?)], modal: [any Route], presentation: Presentation,
    action: (any StoreAction)?, window: WindowID?
  ) {
    (self.root, self.path, columns) = (root, path.map(\.0), path.map(\.1))
    (self.modal, modalPath) = (modal.first, Array(modal.dropFirst()))
    (self.presentation, style) = (presentation, presentation.style)
    (self.action, self.window) = (action, window)
  }

  /// Whether it leads to a screen, and does not only dispatch.
  var navigates: Bool { !(root is NoRoute) }

  /// Adds a screen to the end of the path, in a column of a split view.
  public func showing(_ route: any Route, in column: SplitColumn) -> Destination {
    Destination(
      root, path: Array(zip(path, columns)) + [(route, column)], modal: modalRoutes, presentation: presentation,
      action: action, window: window)
  }

  /// Sets the modal: its first screen, and those pushed inside it.
  public func presenting(_ routes: [any Route], as presentation: Presentation = .sheet) -> Destination {
    Destination(
      root, path: Array(zip(path, columns)), modal: routes, presentation: presentation, action: action, window: window)
  }

  var modalRoutes: [any Route] { modal.map { [$0] + modalPath } ?? [] }
}
