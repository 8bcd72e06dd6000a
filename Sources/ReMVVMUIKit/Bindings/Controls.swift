#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension UIControl {
    /// Sends once each time that one of `events` occurs. It does not retain the control.
    ///
    ///     field.signal(for: .editingDidEndOnExit).subscribe(in: lifetime) { viewModel.submit() }
    public func signal(for events: UIControl.Event) -> StreamSignal<Void> {
      AnySignal { [weak self] sink in
        // A subscriber may cause another event. A push signal queues it until the current one has been delivered.
        let occurrences = PushSignal<Void>()
        let action = UIAction { _ in occurrences.send() }
        self?.addAction(action, for: events)
        sink.scope.child { [weak self] in self?.removeAction(action, for: events) }
        occurrences.stream.connect(sink)
      }
    }
  }

  extension UIButton {
    /// Sends for each tap.
    public var taps: StreamSignal<Void> { signal(for: .primaryActionTriggered) }
  }

  @MainActor private let itemTaps: AssociatedObject<PushSignal<Void>> = AssociatedObject()

  extension UIBarButtonItem {
    /// Sends for each tap. The first use replaces the item's `primaryAction`, and keeps its title and image.
    public var taps: StreamSignal<Void> {
      if let taps = itemTaps[self] { return taps.stream }
      let taps = PushSignal<Void>()
      itemTaps[self] = taps
      primaryAction = UIAction(title: title ?? "", image: image) { _ in taps.send() }
      return taps.stream
    }
  }

  extension UIRefreshControl {
    /// Runs `refresh` for each pull until `lifetime` ends. The control shows its spinner until `refresh` returns.
    ///
    ///     refreshControl.onRefresh(in: lifetime) { await pager.refresh()?.wait() }
    public func onRefresh(in lifetime: Lifetime, _ refresh: @escaping @MainActor () async -> Void) {
      let refreshLifetime = lifetime.child()
      refreshLifetime.onEnd { [weak self] in self?.endRefreshing() }
      signal(for: .valueChanged).subscribe(in: refreshLifetime) { [weak self] in
        refreshLifetime.run(key: "refresh", policy: .first, refresh, then: { self?.endRefreshing() })
      }
    }
  }
#endif
