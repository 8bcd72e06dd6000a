#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// An alert, a dialog or a prompt.
  ///
  /// SwiftUI may set `isPresented` to false before it runs a button's action. It also does so with no action at all: for
  /// a Cancel button of its own, or a tap outside. So it waits a moment for an action.
  @MainActor @Observable final class HostedAlert {
    let id: UUID = UUID()
    let request: AlertRequest
    let anchor: AnchorFrame?
    var texts: [String]
    var isPresented: Bool = true {
      didSet { if oldValue, !isPresented { waitForAction() } }
    }

    private let lifetime: Lifetime
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(_ request: AlertRequest, anchor: AnchorFrame?, reconciler: HostReconciler) {
      self.request = request
      self.anchor = anchor
      lifetime = Lifetime(clock: reconciler.navigator.lifetime.clock)
      texts = request.fields.map(\.text)
      self.reconciler = reconciler
    }

    func answer(_ button: AlertRequest.Button) {
      reconciler?.userAnswered(request.id, with: button, texts: texts)
    }

    func hide() {
      lifetime.end()
      isPresented = false
    }

    private func waitForAction() {
      AnySignal.timer(after: .milliseconds(500)).subscribe(in: lifetime) { [weak self] in self?.didGetNoAction() }
    }

    /// If each way out has an action, the user has not cancelled it. It is shown again, and a late action still counts.
    private func didGetNoAction() {
      let roles = request.buttons.map(\.role)
      let hasSilentExit = request.isDialog || roles.contains(.destructive) && !roles.contains(.cancel)
      if hasSilentExit { reconciler?.userDismissedAlert(request.id) } else { reconciler?.hostLost(request.id) }
    }
  }
#endif
