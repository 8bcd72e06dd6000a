#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// An entry and its view. A path holds these, so a screen can still be drawn while it is being popped.
  @MainActor final class HostedScreen: Hashable {
    nonisolated let id: NavigationID
    let entry: NavigationEntry
    let view: AnyView
    let isVetoed: CurrentValue<Bool>
    let askToClose: @MainActor () -> Void
    /// Set for a system controller.
    let makePresentation: (@MainActor () -> any ExternalPresentation)?
    let anchors: Anchors = Anchors()

    init(_ entry: NavigationEntry, view: AnyView, reconciler: HostReconciler) {
      let id = entry.id
      self.id = id
      self.entry = entry
      self.view = AnyView(view.entry(entry))
      makePresentation = entry.hostValue.take() as? @MainActor () -> any ExternalPresentation
      isVetoed = CurrentValue(observing: { [weak reconciler] in reconciler?.allowsClosing(id) == false }).select(\.self)
      askToClose = { [weak reconciler] in reconciler?.userAskedToClose(id) }
    }

    nonisolated static func == (left: HostedScreen, right: HostedScreen) -> Bool { left.id == right.id }

    nonisolated func hash(into hasher: inout Hasher) {
      hasher.combine(id)
    }
  }
#endif
