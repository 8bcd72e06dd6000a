#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// The window or a modal, as the presenter of at most one modal and one alert.
  @MainActor @Observable final class PresentationLevel {
    private(set) var modal: HostedModal?
    var alert: HostedAlert?
    /// Notifies the host that a step which had to wait may now be possible.
    @ObservationIgnored var onChange: @MainActor () -> Void = {}
    @ObservationIgnored private(set) var hasAppeared: Bool = false
    /// How many views have each name. A new view may appear before the old one has gone.
    @ObservationIgnored private var anchors: [AnchorID: Int] = [:]
    @ObservationIgnored private weak var closingModal: HostedModal?
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(reconciler: HostReconciler?) {
      self.reconciler = reconciler
    }

    var isClosingModal: Bool { closingModal?.isOnScreen == true }

    /// The `item` of a sheet, a cover or a popover. SwiftUI writes `nil` some time after a swipe, when another modal
    /// may be presented, so a binding closes only the modal with the `id` that it was created for.
    subscript(style style: HostedModal.Style, showing id: NavigationID?) -> HostedModal? {
      get { modal?.style == style ? modal : nil }
      set {
        guard newValue == nil, let modal, modal.id == id, modal.style == style, modal.level.hasAppeared else { return }
        reportClosing(of: modal)
      }
    }

    func present(_ stack: HostedStack, as presentation: Presentation, at anchor: AnchorID?) {
      let level = PresentationLevel(reconciler: reconciler)
      level.onChange = onChange
      modal = HostedModal(stack: stack, presentation: presentation, anchor: anchor, level: level)
    }

    func closeModal() {
      modal?.external?.close()
      closingModal = modal
      modal = nil
    }

    func didAppear() {
      hasAppeared = true
      onChange()
    }

    func modalDidDismiss() {
      closingModal = nil
      onChange()
    }

    func reportClosing(of modal: HostedModal) {
      closeModal()
      reconciler?.userClosed(modal.stack.screens[0].id)
      onChange()
    }

    // MARK: Anchors

    func hasAnchor(_ anchor: AnchorID) -> Bool { anchors[anchor] != nil }

    func anchorDidAppear(_ anchor: AnchorID) { anchors[anchor, default: 0] += 1 }

    func anchorDidDisappear(_ anchor: AnchorID) {
      anchors[anchor] = anchors[anchor].flatMap { $0 > 1 ? $0 - 1 : nil }
      // A view also disappears when it is only covered.
      let isCovered = sequence(first: self) { $0.modal?.level }.contains { $0.modal?.style == .cover }
      if !isCovered, !hasAnchor(anchor) { closeAnchored { $0 == anchor } }
    }

    /// A popover or a dialog goes with the view that it points at, and SwiftUI does not report that.
    func closeAnchored(where isGone: (AnchorID) -> Bool) {
      if let alert, let anchor = alert.anchor, isGone(anchor) { alert.reportDismissal() }
      if let modal, case .popover(let anchor) = modal.style, isGone(anchor) { reportClosing(of: modal) }
    }
  }
#endif
