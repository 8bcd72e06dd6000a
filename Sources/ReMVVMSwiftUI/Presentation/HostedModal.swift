#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// Presents a modal by other means than SwiftUI's. It keeps the modal's `isOnScreen` up to date.
  @MainActor protocol ExternalPresentation: AnyObject {
    /// An invisible view for the presenting level. It calls `didClose` if the modal goes without `close()`.
    func view(presenting modal: HostedModal, didClose: @escaping @MainActor () -> Void) -> AnyView
    func close()
  }

  /// A presented stack.
  @MainActor @Observable final class HostedModal: Identifiable {
    /// Which modifier presents it.
    enum Style: Hashable {
      case sheet, cover, external
      case popover(AnchorID)
    }

    nonisolated let id: NavigationID
    let stack: HostedStack
    let style: Style
    let external: (any ExternalPresentation)?
    let isFormSheet: Bool
    let detents: [PresentationDetent]
    let level: PresentationLevel
    var selectedDetent: PresentationDetent
    /// Also false under a full-screen cover, so false does not mean that the modal has been dismissed.
    @ObservationIgnored var isOnScreen: Bool = false

    init(stack: HostedStack, presentation: Presentation, anchor: AnchorID?, level: PresentationLevel) {
      id = stack.id
      self.stack = stack
      self.level = level
      external = stack.screens[0].makePresentation?()
      #if os(macOS)
        let plain = Style.sheet
      #else
        let plain: Style = presentation == .fullScreen ? .cover : .sheet
      #endif
      style = external != nil ? .external : anchor.map(Style.popover) ?? plain
      isFormSheet = presentation == .formSheet || (presentation.anchor != nil && anchor == nil)
      detents = presentation.detents.map { detent in
        switch detent {
        case .medium: .medium
        case .large: .large
        default: detent.height.map { .height(CGFloat($0)) } ?? .fraction(CGFloat(detent.fraction ?? 1))
        }
      }
      selectedDetent = detents.first ?? .large
    }

    func didDisappear() {
      isOnScreen = false
      level.onChange()
    }
  }
#endif
