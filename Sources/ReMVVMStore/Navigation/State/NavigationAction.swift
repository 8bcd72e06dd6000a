/// A change of ``NavigationState``. Routers and hosts make these; a navigator's middleware sees them.
///
/// An action that refers to an entry which is no longer in the state changes nothing. An action with a `from` entry
/// also changes nothing if something has been pushed or presented above that entry. In a split view only its
/// own column counts.
public enum NavigationAction: StoreAction {
  /// Pushes an entry, or shows it in the column that it names, unless a screen in a later column vetoes that.
  case push(NavigationState.Entry, from: NavigationID)
  /// Presents a modal.
  case present(NavigationState.Modal, from: NavigationID)
  /// Replaces a stack's entries, keeping those at the bottom whose routes are equal.
  ///
  /// A router also sends it to remove or replace one screen, and then `from` may be covered.
  case replaceStack([NavigationState.Entry], from: NavigationID)
  /// Closes the screens above an entry.
  case popTo(NavigationID)
  /// Closes an entry and the screens above it, or removes an alert or the waiting link.
  case close(NavigationID)
  /// Closes an entry, with an answer for its caller.
  case finish(NavigationID, answer: Any)
  /// Closes an entry at the user's request, unless that is vetoed.
  case userClosed(NavigationID)
  /// Sets or clears an entry's veto.
  case setVeto(NavigationID, Bool)
  /// Selects a tab by the id of its stack.
  case selectTab(NavigationID)
  /// Replaces everything. Its entries must be new: one that has ended cannot come back.
  ///
  /// ``Navigator/setTabs(_:fileID:line:)`` sends it too, and then the tabs that the window has already stay.
  case setRoot(NavigationState)
  /// Queues an alert.
  case alert(AlertRequest)
  /// Closes an alert with the chosen button.
  case answerAlert(NavigationID, AlertButton)
  /// Opens a link. If it cannot open yet, it becomes the state's waiting link.
  case open(NavigationState.Link)
  /// Restores each saved stack whose first route matches a current root. Does nothing if a link has already opened.
  case restore(NavigationState)
}

extension NavigationAction {
  var onlyCloses: Bool {
    switch self {
    case .close, .finish, .popTo: true
    default: false
    }
  }

  /// The entry or alert that it opens, if a caller may be waiting for it.
  var opened: NavigationID? {
    switch self {
    case .push(let entry, _): entry.id
    case .present(let modal, _): modal.stack.top.id
    case .alert(let alert): alert.id
    case .setRoot(let root): root.roots[0].entries[0].id
    default: nil
    }
  }
}
