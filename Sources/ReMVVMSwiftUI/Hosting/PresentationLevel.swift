#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// The window or a modal, as the presenter of at most one modal and one alert.
  @MainActor @Observable final class PresentationLevel {
    private(set) var modal: HostedModal?
    var alert: HostedAlert?
    /// Notifies the host that a step which had to wait may now be possible.
    @ObservationIgnored var onChange: @MainActor () -> Void = {}
    @ObservationIgnored private(set) var hasAppeared = false
    @ObservationIgnored private weak var closingModal: HostedModal?
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(reconciler: HostReconciler?) {
      self.reconciler = reconciler
    }

    var isClosingModal: Bool { closingModal?.isOnScreen == true }

    /// The `item` of a sheet or a full-screen cover. SwiftUI writes `nil` some time after a swipe, when another modal
    /// may be presented, so a binding closes only the modal with the `id` that it was created for.
    subscript(style style: ModalStyle, showing id: NavigationID?) -> HostedModal? {
      get { modal?.style == style ? modal : nil }
      set {
        guard newValue == nil, let modal, modal.id == id, modal.style == style, modal.level.hasAppeared else { return }
        closeModal()
        reconciler?.userClosed(modal.stack.screens[0].id)
        onChange()
      }
    }

    func present(_ stack: HostedStack, as style: ModalStyle) {
      let level = PresentationLevel(reconciler: reconciler)
      level.onChange = onChange
      #if os(macOS)
        modal = HostedModal(stack: stack, style: .sheet, level: level)
      #else
        modal = HostedModal(stack: stack, style: style, level: level)
      #endif
    }

    func closeModal() {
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
  }

  /// A presented stack.
  @MainActor final class HostedModal: Identifiable {
    nonisolated let id: NavigationID
    let stack: HostedStack
    let style: ModalStyle
    let level: PresentationLevel
    /// Also false under a full-screen cover, so false does not mean that the modal has been dismissed.
    var isOnScreen = false

    init(stack: HostedStack, style: ModalStyle, level: PresentationLevel) {
      id = stack.id
      self.stack = stack
      self.style = style
      self.level = level
    }

    func didDisappear() {
      isOnScreen = false
      level.onChange()
    }
  }

  /// SwiftUI may set `isPresented` to false before it runs the button's action, so only the action counts as an answer.
  @MainActor @Observable final class HostedAlert {
    let request: AlertRequest
    let answer: @MainActor (AlertButton) -> Void
    var isPresented = true

    init(_ request: AlertRequest, answer: @escaping @MainActor (AlertButton) -> Void) {
      self.request = request
      self.answer = answer
    }
  }
#endif
