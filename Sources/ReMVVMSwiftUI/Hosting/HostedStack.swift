#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// An entry and its view. A path holds these, so a screen can still be drawn while it is being popped.
  @MainActor final class HostedScreen: Hashable {
    nonisolated let id: NavigationID
    let entry: NavigationEntry
    let view: AnyView
    let isVetoed: CurrentValue<Bool>
    let askToClose: @MainActor () -> Void
    var hasAppeared = false

    init(_ entry: NavigationEntry, view: AnyView, reconciler: HostReconciler) {
      let id = entry.id
      self.id = id
      self.entry = entry
      self.view = AnyView(view.entry(entry))
      isVetoed = reconciler.navigator.store.signal.select { [weak reconciler] _ in
        reconciler?.allowsClosing(id) == false
      }
      askToClose = { [weak reconciler] in reconciler?.userAskedToClose(id) }
    }

    nonisolated static func == (left: HostedScreen, right: HostedScreen) -> Bool { left.id == right.id }

    nonisolated func hash(into hasher: inout Hasher) {
      hasher.combine(id)
    }
  }

  /// The screens that were last set on a stack, without those that the user has popped since.
  @MainActor @Observable final class HostedStack: Identifiable {
    nonisolated let id: NavigationID
    let firstRoute: any Route
    var screens: [HostedScreen]
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(_ stack: HostStack, screens: [HostedScreen], reconciler: HostReconciler) {
      id = stack.id
      firstRoute = stack.firstRoute
      self.screens = screens
      self.reconciler = reconciler
    }

    /// The screens above the root. SwiftUI may write it late, twice, or with no change.
    var path: [HostedScreen] {
      get { Array(screens.dropFirst()) }
      set {
        guard newValue != path else { return }
        let popped = path.dropFirst(newValue.count)
        // A real pop shortens the current path and removes a screen that has appeared. Any other write is stale, so
        // make SwiftUI read the path again.
        guard path.starts(with: newValue), popped.contains(where: \.hasAppeared), let firstPopped = popped.first else {
          return withMutation(keyPath: \.screens) {}
        }
        screens.removeLast(popped.count)
        reconciler?.userClosed(firstPopped.id)
      }
    }
  }
#endif
