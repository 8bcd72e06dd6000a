#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// Presents a modal by other means than SwiftUI's.
  @MainActor protocol ExternalPresentation: AnyObject {
    /// An invisible view for the presenting level. It calls `didClose` if the modal goes without `close()`.
    func view(didClose: @escaping @MainActor () -> Void) -> AnyView
    func close()
  }

  /// One presentation of a stack.
  @MainActor @Observable final class HostedModal: Identifiable {
    /// Which modifier presents it.
    enum Style: Hashable {
      case sheet, cover, popover, external
    }

    nonisolated let id: UUID = UUID()
    let stack: HostedStack
    let style: Style
    let external: (any ExternalPresentation)?
    let isFormSheet: Bool
    let detents: [PresentationDetent]
    let anchor: AnchorFrame?
    let level: PresentationLevel = PresentationLevel()
    var selectedDetent: PresentationDetent
    @ObservationIgnored var hasAppeared: Bool = false

    init(stack: HostedStack, presentation: Presentation, anchor: AnchorFrame?) {
      self.stack = stack
      self.anchor = anchor
      external = stack.screens[0].makePresentation?()
      #if os(macOS)
        let plain = Style.sheet
      #else
        let plain: Style = presentation == .fullScreen ? .cover : .sheet
      #endif
      style = external != nil ? .external : anchor != nil ? .popover : plain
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
  }
#endif
