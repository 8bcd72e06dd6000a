// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UIViewControllerTransitionCoordinatorContext: NSObjectProtocol {}

@MainActor public protocol UIViewControllerTransitionCoordinator: UIViewControllerTransitionCoordinatorContext {
  func animate(
    alongsideTransition animation: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?,
    completion: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?
  ) -> Bool
}

/// An animation or a swipe that is under way.
///
/// It stays the coordinator during its own callbacks, and a completion that is added by then is never called.
@MainActor package final class Transition: NSObject, UIViewControllerTransitionCoordinator {
  private let members: [UIViewController]
  private let finish: (_ isCancelled: Bool) -> Void
  private var completions: [(any UIViewControllerTransitionCoordinatorContext) -> Void] = []

  init(of members: [UIViewController], finish: @escaping (_ isCancelled: Bool) -> Void) {
    self.members = members
    self.finish = finish
    super.init()
    for member in members { member.transition = self }
  }

  package func animate(
    alongsideTransition animation: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?,
    completion: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?
  ) -> Bool {
    if let completion { completions.append(completion) }
    return true
  }

  package func end(isCancelled: Bool = false) {
    let due = completions
    finish(isCancelled)
    for completion in due { completion(self) }
    for member in members { member.transition = nil }
  }

  func endLater() {
    members[0].home?.pending.append { self.end() }
  }
}
