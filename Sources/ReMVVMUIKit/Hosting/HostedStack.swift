#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A navigation controller, and the entries that were last set on it. Its stack may also hold the app's own
  /// controllers.
  @MainActor final class HostedStack: HostedContainer {
    let id: NavigationID
    let controller: UINavigationController
    /// Shown while there are no entries.
    var placeholder: UIViewController?

    private let context: HostContext
    /// Whether the first entry represents the controller's existing screens.
    private let isAdopted: Bool
    private(set) var screens: [HostedScreen] = []
    /// Set if pops are observed through the delegate, because the controller is the app's or is of the app's class.
    private var observation: Lifetime?

    init(id: NavigationID, controller: UINavigationController, context: HostContext, isAdopted: Bool = false) {
      self.id = id
      self.controller = controller
      self.context = context
      self.isAdopted = isAdopted
      if !isAdopted, let controller = controller as? StackController {
        controller.onChange = context.onChange
      } else {
        let lifetime = isAdopted ? context.lifetime : Lifetime(clock: context.lifetime.clock)
        observation = lifetime
        DelegateProxy.install(in: controller, for: lifetime, onShow: context.onChange)
      }
    }

    var container: UIViewController { controller }
    var stacks: [HostedStack] { [self] }

    /// The app may set a delegate at any time, as in `viewDidLoad`.
    func keepObserving() {
      guard let observation, !(controller.delegate is DelegateProxy) else { return }
      DelegateProxy.install(in: controller, for: observation, onShow: context.onChange)
    }

    func show(_ entries: [NavigationEntry], animated: Bool) {
      show(entries, ownControllers: ownControllers, animated: animated)
    }

    /// A controller that the app pushed itself stays for as long as the screen under it does.
    func show(_ entries: [NavigationEntry], ownControllers own: [NavigationID?: [UIViewController]], animated: Bool) {
      let wasEmpty = screens.isEmpty
      screens = entries.dropFirst(isAdopted ? 1 : 0).map { context.screen(for: $0, isPushed: $0 !== entries[0]) }
      // A modal that is presented again gets a new stack, and a controller can have only one parent.
      for screen in screens where screen.controller.navigationController !== controller {
        screen.controller.navigationController?.setViewControllers([], animated: false)
      }
      for screen in screens { screen.hasBackButton = isAdopted || screen !== screens[0] }
      var all = own[nil, default: []] + screens.flatMap { [$0.controller] + own[$0.id, default: []] }
      if all.isEmpty, let placeholder { all = [placeholder] }
      guard !all.elementsEqual(controller.viewControllers, by: ===) else { return }
      controller.setViewControllers(
        all, animated: animated && (isAdopted ? !all.isEmpty : !wasEmpty && !screens.isEmpty))
    }

    func removeClosedEntries() -> NavigationID? {
      let shown = Set(controller.viewControllers.map { ObjectIdentifier($0) })
      let closed = screens.first { !shown.contains(ObjectIdentifier($0.controller)) }
      screens.removeAll { !shown.contains(ObjectIdentifier($0.controller)) }
      return closed?.id
    }

    /// Whether UIKit still shows every entry, with no transition but `allowed`.
    func isAtRest(but allowed: (any UIViewControllerTransitionCoordinator)?) -> Bool {
      if let transition = controller.transitionCoordinator, transition !== allowed { return false }
      return screens.allSatisfy { screen in controller.viewControllers.contains { $0 === screen.controller } }
    }

    /// The app's own controllers, by the entry under them.
    var ownControllers: [NavigationID?: [UIViewController]] {
      let ids = Dictionary(uniqueKeysWithValues: screens.map { (ObjectIdentifier($0.controller), $0.id) })
      var under: NavigationID?
      return controller.viewControllers.filter { $0 !== placeholder }.reduce(into: [:]) { groups, next in
        if let id = ids[ObjectIdentifier(next)] { under = id } else { groups[under, default: []].append(next) }
      }
    }
  }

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
