/// A place in the app that is reached in the same way from any state: where a deep link or a notification leads.
///
///     Destination(OrdersRoute(), pushing: [OrderRoute(id: id)])
///     Destination(HomeRoute()).presenting([SettingsRoute(), PrivacyRoute()])
public struct Destination {
  private struct NoRoute: Route {}

  /// The first route of the tab, or of the root stack, that contains the destination.
  public let root: any Route
  /// Dispatched to the app's store when the destination opens, before its screens are built.
  public let action: (any StoreAction)?
  /// The window that ``Windows`` opens it in, if that is open. By default it is the front one.
  public var window: WindowID?

  private(set) var account: String?
  /// The screens pushed onto the root, each with the column that was asked for.
  private(set) var path: [(route: any Route, column: SplitColumn?)]
  /// The screens of the modal above those, if there is one.
  private(set) var modal: [any Route]
  private(set) var presentation: Presentation

  /// Makes a destination. It can open only while `root` is a tab or the root, and waits until then, as before a login.
  ///
  /// In a split view each route of `path` takes the next column, and the rest follow in the last.
  public init(
    _ root: any Route, pushing path: [any Route] = [], presenting modal: (any Route)? = nil,
    as presentation: Presentation = .sheet, dispatching action: (any StoreAction)? = nil
  ) {
    self.root = root
    self.path = path.map { ($0, nil) }
    self.modal = modal.map { [$0] } ?? []
    self.presentation = presentation
    self.action = action
  }

  /// Makes a destination that only dispatches, as a sign-in callback does.
  ///
  /// It opens at once, changes no screen, and leaves a waiting link waiting. Its ``root`` is a placeholder.
  public init(dispatching action: any StoreAction) {
    self.init(NoRoute(), dispatching: action)
  }

  /// Whether it leads to a screen, and does not only dispatch.
  var navigates: Bool { !(root is NoRoute) }

  /// Adds a screen to the end of the path, in a column of a split view.
  public func showing(_ route: any Route, in column: SplitColumn) -> Destination {
    var destination = self
    destination.path.append((route, column))
    return destination
  }

  /// Makes it open only in one of a `Persistence`'s accounts.
  ///
  /// If that is signed in, the app switches to it first, once every screen that vetoes has proceeded. If not, the link
  /// waits for its login.
  public func inAccount(_ account: String) -> Destination {
    var destination = self
    destination.account = account
    return destination
  }

  /// Sets the modal: its first screen, and those pushed inside it.
  public func presenting(_ routes: [any Route], as presentation: Presentation = .sheet) -> Destination {
    var destination = self
    destination.modal = routes
    destination.presentation = presentation
    return destination
  }
}
