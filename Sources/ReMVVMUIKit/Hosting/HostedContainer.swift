#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows one of the navigator's stacks: in a navigation controller, or in a split view.
  @MainActor protocol HostedContainer: AnyObject {
    var id: NavigationID { get }
    var container: UIViewController { get }
    /// Its navigation controllers.
    var stacks: [HostedStack] { get }

    func show(_ entries: [NavigationEntry], animated: Bool)
    /// Forgets the entries that UIKit no longer shows, and returns the one nearest the root. Call it between transitions.
    func removeClosedEntries() -> NavigationID?
  }
#endif
