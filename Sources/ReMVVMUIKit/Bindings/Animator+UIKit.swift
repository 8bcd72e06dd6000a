#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension Animator {
    /// Makes its changes inside `UIView.animate`, over `duration` seconds.
    ///
    ///     isCollapsed.animated(.uiKit()).bind(to: panel, \.isHidden, in: lifetime)
    ///
    /// To animate a change of constraints, make an animator that also calls `layoutIfNeeded()`.
    public static func uiKit(duration: Double = 0.25) -> Animator {
      Animator { changes in UIView.animate(withDuration: duration) { changes() } }
    }
  }
#endif
