/// A change of ``NavigationState``. Routers and hosts make these; a navigator's middleware sees them.
///
///     interceptor.next(action: action.route is AccountRoute ? action.redirected(to: LoginRoute()) : action)
///
/// An action that refers to an entry which is no longer in the state changes nothing. An action with a `from` entry
/// also changes nothing if something has been pushed or presented above that entry. In a split view only its
/// own column counts.
public enum NavigationAction: StoreAction {
  /// Pushes an entry, unless a screen in a later column vetoes that.
  case push(NavigationState.Entry, from: NavigationID)
  /// Shows an entry in a column of a split view, unless a screen that it would close vetoes that.
  case show(NavigationState.Entry, in: SplitColumn, from: NavigationID)
  /// Presents an entry in a modal.
  case present(NavigationState.Entry, as: Presentation, from: NavigationID)
  /// Opens an entry in a window of its own, or in a sheet where there cannot be several.
  case openWindow(NavigationState.Entry, from: NavigationID)
  /// Presents one of the window's own screens, for the request with this id.
  case presentOnWindow(NavigationState.Entry, as: Presentation, request: NavigationID)
  /// Puts an entry in another's place.
  case replace(NavigationID, with: NavigationState.Entry)
  /// Replaces a stack's entries, keeping those at the bottom whose routes are equal.
  case replaceStack([any Route], from: NavigationID, animated: Bool = true)
  /// Takes an entry out of its stack, and leaves the screens above it.
  case remove(NavigationID)
  /// Closes the screens above an entry.
  case popTo(NavigationID)
  /// Closes an entry and the screens above it.
  case close(NavigationID)
  /// Closes an entry, with an answer for its caller.
  case finish(NavigationID, answer: Any)
  /// Closes an entry whose caller has stopped waiting, unless that is vetoed.
  case abandon(NavigationID)
  /// Closes an entry at the user's request, unless that is vetoed.
  case userClosed(NavigationID)
  /// Closes the window at the user's request, unless that is vetoed.
  case userClosedWindow
  /// Carries out an action for the user, unless a screen vetoes it. They have agreed to close these entries already.
  indirect case unlessVetoed(NavigationAction, agreed: Set<NavigationID>)
  /// Selects the tab that starts with a route.
  case selectTab(any Route)
  /// Selects the tab that the user has tapped, by the id of its stack.
  case userSelectedTab(NavigationID)
  /// Replaces everything but a lock. Its entries must be new: one that has ended cannot come back.
  case setRoot(NavigationState)
  /// Sets the first route of each tab. A tab that starts with one of them already stays as it is.
  case setTabs([any Route])
  /// Queues an alert, a dialog or a prompt.
  case alert(AlertRequest)
  /// Closes an alert with the user's answer.
  case answerAlert(NavigationID, AlertRequest.Answer)
  /// Closes an alert with no answer.
  case dismissAlert(NavigationID)
  /// Opens a link. If it cannot open yet, it becomes the state's waiting link.
  case open(NavigationState.Link)
  /// Drops the waiting link if it has this id or, with `nil`, whichever it is.
  case cancelLink(NavigationID?)
  /// Restores each saved stack as soon as a root starts with its first route, unless a link has opened there.
  case restore(NavigationState)
  /// An account has ended. Drops the link and the saved screens that are waiting.
  case endAccount

  /// The route that a push, a `show`, a modal, a window or a replacement opens. It is `nil` for any other action.
  public var route: (any Route)? { entry?.route }

  /// The same request with another ``route``, which opens in the same place. A caller that awaits the original gets
  /// `nil`. Redirecting an action that has no route is ``Misuse``, and gives one that changes nothing.
  @MainActor public func redirected(
    to route: any Route, fileID: StaticString = #fileID, line: UInt = #line
  ) -> NavigationAction {
    let new = NavigationState.Entry(route: route, isAnimated: entry?.isAnimated ?? true)
    switch self {
    case .push(_, let source): return .push(new, from: source)
    case .show(_, let column, let source): return .show(new, in: column, from: source)
    case .present(_, let presentation, let source): return .present(new, as: presentation, from: source)
    case .openWindow(_, let source): return .openWindow(new, from: source)
    case .presentOnWindow(_, let presentation, let id): return .presentOnWindow(new, as: presentation, request: id)
    case .replace(let id, _): return .replace(id, with: new)
    case .unlessVetoed(let action, let agreed):
      return .unlessVetoed(action.redirected(to: route, fileID: fileID, line: line), agreed: agreed)
    default:
      Misuse.report(
        "A navigation action that opens no single route was redirected to \(type(of: route)), so it was dropped.",
        remedy: "Check `action.route` first, or pass on an action of your own.", at: CallSite(fileID, line))
      // A guard must not let the original through. This entry is in no state.
      return .remove(new.id)
    }
  }

  var entry: NavigationState.Entry? {
    switch self {
    case .push(let entry, _), .show(let entry, _, _), .present(let entry, _, _), .openWindow(let entry, _),
      .presentOnWindow(let entry, _, _), .replace(_, let entry):
      entry
    case .unlessVetoed(let action, _): action.entry
    default: nil
    }
  }

  /// The entry or alert that it opens, if a caller may be waiting for it.
  var opened: NavigationID? {
    switch self {
    case .alert(let alert): alert.id
    case .setRoot(let root): root.roots[0].entries[0].id
    default: entry?.id
    }
  }

  /// The answer that it gives to a caller who waits for `id`.
  package func answer(for id: NavigationID) -> Any? {
    switch self {
    case .finish(id, let answer): answer
    case .answerAlert(id, let answer): answer
    default: nil
    }
  }
}
