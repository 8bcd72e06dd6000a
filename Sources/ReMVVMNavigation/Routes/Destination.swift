/// A place in the app that is reached in the same way from any state: where a deep link or a notification leads.
///
///     Destination(OrdersRoute(), pushing: [OrderRoute(id: id)])
public struct Destination {
  /// The first route of the tab, or of the root stack, that contains the destination.
  public let root: any Route
  /// The screens pushed onto the root.
  public let path: [any Route]
  /// The modal presented above those screens, if any.
  public let modal: (any Route)?
  /// How the modal is presented.
  public let style: ModalStyle
  /// Dispatched to the app's store when the destination opens.
  public let action: (any StoreAction)?

  /// Makes a destination. It can open only while `root` is a tab or the root, and waits until then, as before a login.
  public init(
    _ root: any Route, pushing path: [any Route] = [], presenting modal: (any Route)? = nil,
    as style: ModalStyle = .sheet, dispatching action: (any StoreAction)? = nil
  ) {
    self.root = root
    self.path = path
    self.modal = modal
    self.style = style
    self.action = action
  }
}
