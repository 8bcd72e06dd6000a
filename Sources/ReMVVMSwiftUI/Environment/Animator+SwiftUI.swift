#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension Animator {
    /// Makes its changes inside `withAnimation`.
    ///
    ///     Button("Reload") { model.reload().animated(.swiftUI(.easeInOut)) }
    public static func swiftUI(_ animation: Animation? = .default) -> Animator {
      Animator { changes in withAnimation(animation) { changes() } }
    }
  }
#endif
