#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// An alert, a dialog or a prompt.
  ///
  /// SwiftUI may set `isPresented` to false before it runs a button's action. It also does so with no action at all: for
  /// a Cancel button of its own, or a tap outside. So an alert counts as dismissed only if no action follows soon.
  @MainActor @Observable final class HostedAlert {
    let request: AlertRequest
    let anchor: AnchorID?
    var texts: [String]
    var isPresented: Bool = true {
      didSet { if oldValue, !isPresented { waitForAction() } }
    }

    private let lifetime: Lifetime
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(_ request: AlertRequest, anchor: AnchorID?, reconciler: HostReconciler) {
      self.request = request
      self.anchor = anchor
      lifetime = Lifetime(clock: reconciler.navigator.lifetime.clock)
      texts = request.fields.map(\.text)
      self.reconciler = reconciler
    }

    func answer(_ button: AlertRequest.Button) {
      reconciler?.userAnswered(request.id, with: button, texts: texts)
    }

    func reportDismissal() {
      if !lifetime.isEnded { reconciler?.userDismissedAlert(request.id) }
    }

    func hide() {
      lifetime.end()
      isPresented = false
    }

    private func waitForAction() {
      AnySignal.timer(after: .milliseconds(500)).subscribe(in: lifetime) { [weak self] in self?.reportDismissal() }
    }
  }
#endif
