#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// The window or a modal, as the presenter of at most one modal and one alert.
  @MainActor @Observable final class PresentationLevel {
    private(set) var modal: HostedModal?
    var alert: HostedAlert?
    /// Is told of a modal that the user has closed.
    @ObservationIgnored var didClose: @MainActor (HostedModal) -> Void = { _ in }

    /// The `item` of a sheet, a cover or a popover. SwiftUI writes `nil` some time after a swipe, when another modal
    /// may be presented, so a binding closes only the modal that it was drawn with.
    subscript(style style: HostedModal.Style, showing id: HostedModal.ID?) -> HostedModal? {
      get { modal?.style == style ? modal : nil }
      set {
        guard newValue == nil, let modal, modal.id == id, modal.style == style, modal.hasAppeared else { return }
        reportClosing()
      }
    }

    func present(_ modal: HostedModal) {
      self.modal = modal
    }

    func closeModal() {
      modal?.external?.close()
      modal = nil
    }

    func reportClosing() {
      guard let modal else { return }
      closeModal()
      didClose(modal)
    }
  }
#endif
